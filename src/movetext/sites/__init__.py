"""Downloads of a player's games, one module a site."""
