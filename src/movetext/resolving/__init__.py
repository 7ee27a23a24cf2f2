"""Drafts to records: language, replay and repair."""
