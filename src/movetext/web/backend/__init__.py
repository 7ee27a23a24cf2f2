"""What the web app needs from the lower layers, as plain data. None of it is public."""
