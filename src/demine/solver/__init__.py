"""Exact analysis, and what builds on it: reasons, hints and boards that need no guess. Internal."""
