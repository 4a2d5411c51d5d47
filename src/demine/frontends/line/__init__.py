"""The games that are played line by line, at a prompt."""
