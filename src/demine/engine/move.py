"""What a player does, and how a game stands."""

from enum import StrEnum
from typing import NamedTuple

from demine.engine.grid import Cell


class Action(StrEnum):
    OPEN = "open"
    FLAG = "flag"
    """Plants a flag, or lifts the one that is there."""
    CHORD = "chord"


class Move(NamedTuple):
    action: Action
    cell: Cell
    ms: int = 0
    """The game's clock when the move was made."""


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
