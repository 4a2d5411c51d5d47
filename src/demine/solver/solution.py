"""What goes into the exact solver and what comes out, the same in Python and in the kernel."""

from enum import IntEnum
from typing import Final, NamedTuple

from demine.engine.face import MINE
from demine.engine.grid import Cell

# Beside a position's own faces, a board may hold these two.
KNOWN_MINE: Final = MINE
"""Closed, and taken to be a mine. It counts toward the total."""
UNREAD: Final = 14
"""No mine, and no number to read either: a cell proven safe, or a number left out."""

Probabilities = tuple[tuple[float | None, ...], ...]


class Board(NamedTuple):
    rows: int
    cols: int
    faces: bytes
    mines: int | None
    """The total. None leaves it free, so that only the numbers prove anything."""
    odds: float = 1.0
    """With a free total, how much each mine weighs in a layout: density / (1 - density)."""


class Outcome(IntEnum):
    SOLVED = 0
    NUMBERS_CONFLICT = 1
    TOTAL_CONFLICTS = 2
    OVER_BUDGET = 3


class Solution(NamedTuple):
    outcome: int
    """An `Outcome`. Unless it is SOLVED, the next three are empty."""
    probabilities: Probabilities = ()
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    """Known mines too."""
    steps: int = 0
    """The work done, in steps of about a nanosecond."""
    culprit: int = 0
    """For NUMBERS_CONFLICT: the index of a number in or near the conflict."""
    fewest: int = 0
    most: int = 0
    """For TOTAL_CONFLICTS: the range of totals that the numbers allow, which may have gaps."""
