"""How hard a deduction is, or a board's hardest."""

from enum import StrEnum


class Grade(StrEnum):
    """In order of difficulty."""

    EASY = "easy"
    """One number at a time."""
    MEDIUM = "medium"
    """Two numbers compared."""
    HARD = "hard"
    """A longer chain, or the mine count."""
