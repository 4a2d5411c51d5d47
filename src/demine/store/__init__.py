"""Every game played, in SQLite or PostgreSQL. Internal."""
