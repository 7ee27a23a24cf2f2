"""Files, compression, encodings and online services."""
