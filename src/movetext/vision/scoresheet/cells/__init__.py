"""What the handwriting in a cell says."""
