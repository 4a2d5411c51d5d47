"""What a screen adds to a cell's face: highlights and odds."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from demine.engine.grid import Cell

if TYPE_CHECKING:
    from demine.solver.hints import Hint


class Mark(Enum):
    """Each has a shape of its own, so that none rests on colour alone."""

    NONE = auto()
    PRESSED = auto()
    SAFE = auto()
    GUESS = auto()
    CLUE = auto()
    INVOLVED = auto()
    MINE = auto()


def hint_marks(hint: "Hint | None") -> dict[Cell, Mark]:
    marks: dict[Cell, Mark] = {}
    if hint:
        marks |= dict.fromkeys(hint.involved, Mark.INVOLVED)
        marks |= dict.fromkeys(hint.numbers, Mark.CLUE)
        marks |= dict.fromkeys(hint.mines, Mark.MINE)
        if hint.cell:
            marks[hint.cell] = Mark.GUESS if hint.risk else Mark.SAFE
    return marks


def percent(chance: float) -> int:
    """Only a certainty is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else max(1, min(round(100 * chance), 99))
