"""Inputs, outputs, compression and encodings. It knows no chess."""
