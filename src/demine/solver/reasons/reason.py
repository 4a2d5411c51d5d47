"""Why a cell is certain, in a form that a front end can show."""

from dataclasses import dataclass
from enum import StrEnum

from demine.engine.grid import Cell
from demine.solver.grades import Grade


class Kind(StrEnum):
    """The hardest step of a proof."""

    ONE_NUMBER = "one number"
    PAIR = "pair"
    CHAIN = "chain"
    MINE_COUNT = "mine count"


@dataclass(frozen=True)
class Reason:
    cell: Cell
    is_mine: bool
    kind: Kind
    pattern: str | None
    """The usual name of the hardest step, such as "1-2-1", with proven mines taken off."""
    grade: Grade
    numbers: tuple[Cell, ...]
    """The fewest open cells that alone force `cell`, with the mine total if `uses_total`.

    The steps read more numbers than these where that makes each step easier.
    """
    uses_total: bool
    focus: tuple[Cell, ...]
    """The numbers to highlight: those that `brief` rests on."""
    involved: tuple[Cell, ...]
    """The closed cells that `brief` is about, other than `cell` and the proven mines."""
    mines: tuple[Cell, ...]
    """The proven mines beside `focus`, or all that a mine count has found."""
    steps: tuple[str, ...]
    """The proof in order. It takes no flag on trust."""
    text: str
    """The proof on one line, with a long run of plain steps summed up."""
    brief: str
    """The point alone, for a status bar. It takes proven mines that are flagged as given."""
