"""Why a cell is certainly safe or certainly a mine."""

from demine.engine.grid import Cell
from demine.engine.position import Position
from demine.solver.analysis import Analysis, analyse
from demine.solver.reasons.finding import prove
from demine.solver.reasons.reason import Kind, Reason
from demine.solver.reasons.telling import tell

__all__ = ["Kind", "Reason", "explain"]


def explain(position: Position, cell: Cell, analysis: Analysis | None = None) -> Reason | None:
    """The easiest proof that `cell` is safe or a mine; None if it is open or uncertain."""
    index = position.grid.index(cell)
    analysis = analysis or analyse(position)
    is_mine = cell in analysis.mines
    if not is_mine and cell not in analysis.safe:
        return None
    return tell(position, index, prove(position, index, is_mine))
