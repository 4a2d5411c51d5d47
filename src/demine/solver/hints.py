"""What to tell a player who asks for help."""

from dataclasses import dataclass

from demine.engine.grid import Cell
from demine.engine.position import Position
from demine.solver.analysis import Analysis
from demine.solver.reasons import Reason


@dataclass(frozen=True)
class Hint:
    cell: Cell | None
    """The cell to open next; None when only mines are left."""
    reason: Reason | None
    """Why `cell` is safe; None for a guess."""
    risk: float
    """The chance that `cell` is a mine."""
    text: str
    brief: str
    """The point alone, for a status bar."""
    numbers: tuple[Cell, ...] = ()
    """Open cells to highlight."""
    involved: tuple[Cell, ...] = ()
    """Closed cells to highlight, other than `cell` and `mines`."""
    mines: tuple[Cell, ...] = ()
    """Proven mines to highlight."""
    wrong_flag: Cell | None = None
    """`cell` again, if it is proven safe and has a flag to lift first."""


def hint(position: Position, near: Cell | None = None, analysis: Analysis | None = None) -> Hint:
    raise NotImplementedError
