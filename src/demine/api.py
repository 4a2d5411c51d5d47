"""The parts of the public API that wrap something larger, so that the rest can change."""

from enum import StrEnum
from typing import Literal, TypeVar

from demine.engine import game as engine
from demine.engine.deal import FirstClick, clear_start, deal, usual_first_click
from demine.engine.errors import DemineError
from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.position import Position
from demine.engine.rules import MODES
from demine.engine.size import Size
from demine.session.seeds import fresh_seed
from demine.solver.grades import Grade

Choice = TypeVar("Choice", bound=StrEnum)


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


def generate(
    rows: int,
    cols: int,
    mines: int,
    *,
    start: Cell | None = None,
    no_guess: bool = False,
    logic: Literal["easy", "medium", "hard"] | None = None,
    first_click: Literal["safe", "opening"] | None = None,
    seed: int | None = None,
) -> Layout:
    """A random layout to be opened at `start`, by default the centre.

    With `no_guess`, which `logic` implies, reasoning alone clears it from there; if no such
    layout is found in time, this raises `NoBoardError`.
    """
    size = Size(rows, cols, mines)
    first = size.grid.centre if start is None else start
    rule = _choice(FirstClick, "first_click", first_click)
    return graded_layout(size, first, seed, rule, no_guess, _choice(Grade, "logic", logic))[0]


# The rest is internal.


def graded_layout(
    size: Size,
    start: Cell,
    seed: int | None,
    first_click: FirstClick | None,
    no_guess: bool,
    logic: Grade | None,
) -> tuple[Layout, Grade | None]:
    """A layout, and its grade if it was made to need no guess."""
    no_guess = no_guess or logic is not None
    rule = first_click or usual_first_click(no_guess)
    seed = fresh_seed() if seed is None else seed
    if not no_guess:
        return clear_start(deal(size, seed), start, rule, seed), None
    from demine.solver.no_guess import generate

    return generate(size, start, seed, rule, logic)


def _choice(kind: type[Choice], name: str, value: str | None) -> Choice | None:
    try:
        return None if value is None else kind(value)
    except ValueError:
        raise DemineError(f"{name} is {' or '.join(kind)}, not {value!r}") from None
