"""Whole archives: chunks, selection, workers and sinks."""
