"""Text to drafts of written moves."""
