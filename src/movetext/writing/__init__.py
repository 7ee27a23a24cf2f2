"""Games and positions as PGN, lines, Parquet, boards and pages."""
