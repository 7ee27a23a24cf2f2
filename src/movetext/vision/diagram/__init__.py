"""Finds chess diagrams in a picture and reads their positions."""
