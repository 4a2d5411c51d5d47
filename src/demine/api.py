"""The parts of the public API that wrap something larger, so that the rest can change."""

from typing import Literal

from demine.engine import game as engine
from demine.engine.errors import DemineError
from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.position import Position
from demine.engine.rules import MODES


class Game:
    """A game on a given layout. Cells are `(row, col)` from 0.

    Each move returns whether it changed anything. A cell off the board raises `DemineError`.
    """

    def __init__(self, layout: Layout, *, mode: Literal["classic", "flags"] = "classic") -> None:
        if mode not in MODES:
            raise DemineError(f"{mode!r} is not a mode: choose {' or '.join(MODES)}")
        self._game = engine.Game(layout, MODES[mode])

    @property
    def status(self) -> Literal["playing", "won", "lost"]:
        return self._game.status.value

    @property
    def position(self) -> Position:
        """What the player sees now."""
        return self._game.position

    def open(self, cell: Cell) -> bool:
        return bool(self._game.open(cell))

    def flag(self, cell: Cell) -> bool:
        """Plants a flag, or lifts the one that is there."""
        return bool(self._game.flag(cell))

    def chord(self, cell: Cell) -> bool:
        """Opens the other neighbours of a number that has as many flags beside it."""
        return bool(self._game.chord(cell))
