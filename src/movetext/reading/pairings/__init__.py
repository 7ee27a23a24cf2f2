"""Pairing lists, as tournament programs and people write them, to a set of tags for each game."""
