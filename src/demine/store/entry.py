"""What the store keeps about a game. Free of SQLAlchemy, which is slow to import."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from demine.engine.move import Move, Status


class StoreError(Exception):
    """The store cannot be used. The message says why, and is fit to show to a player."""


class StaleError(StoreError):
    """Another process has saved this game since it was loaded."""


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    LEFT = "left"
    """Also a running game, so that a killed process has already logged it."""

    @classmethod
    def of(cls, status: Status) -> "Result":
        return cls.LEFT if status is Status.PLAYING else cls(status)


@dataclass(frozen=True)
class Summary:
    """A game's line in the log."""

    game: str
    variant: str
    """What makes games comparable, in words: `expert`, `really hard`, `with clues`."""
    result: Result
    rows: int
    cols: int
    ms: int
    score: float | None = None
    name: str | None = None
    assisted: bool = False
    merit: float | None = None
    """Orders the best results of a variant, lowest first. None keeps the game out of them."""


@dataclass(frozen=True)
class Receipt:
    """Which stored game this is, and how often it has been saved."""

    id: int
    revision: int


@dataclass(frozen=True)
class Entry:
    """A stored game, without its moves."""

    receipt: Receipt
    played_at: float
    """Seconds since 1970 at the last save."""
    summary: Summary


@dataclass(frozen=True)
class Saved:
    """A stored game, whole."""

    entry: Entry
    setup: dict[str, Any]
    moves: list[Move] = field(repr=False)
