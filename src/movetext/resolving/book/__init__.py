"""A book's moves and diagrams, checked against each other, to records."""
