"""Finds games in text without tags: a bare move list, a scoresheet typed up, an article, a book."""
