"""Whole documents in and out: PGN, prose, JSON, Parquet."""
