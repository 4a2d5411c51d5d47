"""Fuzzing the readers of files."""
