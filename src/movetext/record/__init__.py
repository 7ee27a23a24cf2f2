"""The move tree, tags, diagnostics and doubts."""
