"""Evidence to the likeliest legal game."""
