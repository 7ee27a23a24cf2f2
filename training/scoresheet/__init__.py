"""Rebuilds the scoresheet recogniser; see docs/scoresheet-model.md."""
