"""Text to written moves and back: one module a notation, languages as data."""
