"""Pixels of a handwritten scoresheet to evidence about its game."""
