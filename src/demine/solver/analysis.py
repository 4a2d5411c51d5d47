"""What a position says about each closed cell."""

from dataclasses import dataclass

from demine.engine.errors import DemineError
from demine.engine.face import is_open
from demine.engine.grid import Cell
from demine.engine.position import Position
from demine.solver.conflict import impossibility
from demine.solver.estimate import estimate
from demine.solver.exact import DEFAULT_STEPS, solve
from demine.solver.solution import Board, Outcome, Probabilities

_SAME_RISK = 1e-12
"""Closer than this, two probabilities differ only by rounding."""


@dataclass(frozen=True, slots=True)
class Analysis:
    probabilities: Probabilities
    """`[row][col]` is the chance of a mine there, or None for an open cell."""
    safe: tuple[Cell, ...]
    """The closed cells that are proven safe, in reading order."""
    mines: tuple[Cell, ...]
    """The cells that are proven mines, in reading order."""
    exact: bool
    """False if the work budget ran out: the probabilities are then estimates, and `safe` and
    `mines`, though proven, may be incomplete."""


def analyse(position: Position) -> Analysis:
    """Each cell's chance of a mine. Flags count as closed cells.

    Raises `ImpossiblePositionError` if no layout fits.
    """
    return analyse_within(position, DEFAULT_STEPS)


def analyse_within(position: Position, steps: int) -> Analysis:
    """`analyse` with a budget: `steps` for the exact answer, and as many for an estimate."""
    board = Board(position.rows, position.cols, position.faces, position.mines)
    solution = solve(board, steps)
    is_exact = solution.outcome != Outcome.OVER_BUDGET
    if not is_exact:
        solution = estimate(board, steps)
    if solution.outcome != Outcome.SOLVED:
        raise impossibility(board, solution, steps)
    return Analysis(solution.probabilities, solution.safe, solution.mines, is_exact)


def safest_cell(position: Position, analysis: Analysis) -> Cell:
    """Of the least risky cells, the one with fewest closed neighbours: likeliest to be a zero."""
    if analysis.safe:
        return next((c for c in analysis.safe if not position.is_flagged(c)), analysis.safe[0])
    risks = [1.0 if risk is None else risk for row in analysis.probabilities for risk in row]
    least = min(risks)
    if least == 1:
        raise DemineError("nothing is left to open: every closed cell is a mine")
    grid, faces = position.grid, position.faces
    tied = (at for at, risk in enumerate(risks) if risk < min(least + _SAME_RISK, 1))

    def closed_neighbours(at: int) -> int:
        return sum(not is_open(faces[other]) for other in grid.around(at))

    return grid.cell(min(tied, key=closed_neighbours))
