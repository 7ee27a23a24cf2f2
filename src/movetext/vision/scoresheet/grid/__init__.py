"""Where on a page the cells for moves are."""
