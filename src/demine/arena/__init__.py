"""Bots playing many games. Internal."""
