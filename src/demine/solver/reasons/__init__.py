"""Why a cell is certainly safe or certainly a mine."""

from __future__ import annotations

from demine.engine.grid import Cell
from demine.engine.position import Position
from demine.solver.analysis import Analysis
from demine.solver.reasons.reason import Kind, Reason

__all__ = ["Kind", "Reason", "explain"]


def explain(position: Position, cell: Cell, analysis: Analysis | None = None) -> Reason | None:
    """The proof that `cell` is safe or a mine; None if it is open or uncertain."""
    raise NotImplementedError
