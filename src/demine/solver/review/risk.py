"""Questions about a guess that one analysis does not answer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import isclose, nextafter

from demine.engine.grid import Cell
from demine.engine.position import Position
from demine.solver.analysis import Analysis
from demine.solver.exact import solve
from demine.solver.solution import KNOWN_MINE, UNREAD, Board, Outcome, Solution

_HOPELESS = 1e-9


def risk_of_opening(
    position: Position, analysis: Analysis, cells: Sequence[Cell], steps: int
) -> float:
    """The chance that any of the cells is a mine. They are seldom independent."""
    doubtful = [cell for cell in cells if cell not in analysis.safe]
    risk = 0.0
    for own in _chances_in_turn(position, analysis, doubtful, UNREAD, steps):
        if own == 1:
            return 1.0
        risk += (1 - risk) * own
    return min(risk, nextafter(1, 0))


def chance_of_all_mines(
    position: Position, analysis: Analysis, cells: Sequence[Cell], steps: int
) -> float:
    doubtful = [cell for cell in cells if cell not in analysis.mines]
    chance = 1.0
    for own in _chances_in_turn(position, analysis, doubtful, KNOWN_MINE, steps):
        chance *= own
        if chance < _HOPELESS:
            break
    return chance


def is_unavoidable_coin_flip(
    position: Position, analysis: Analysis, cell: Cell, steps: int
) -> bool:
    """Whether the cell is in a 50/50 whose two sides look the same from every other cell."""

    def is_half(other: Cell) -> bool:
        return isclose(analysis.probabilities[other[0]][other[1]] or 0, 0.5)

    if not is_half(cell):
        return False
    given = _supposing(position, [cell], KNOWN_MINE, steps)
    if given.outcome != Outcome.SOLVED:
        return False
    with_it, against_it = set(filter(is_half, given.mines)), set(filter(is_half, given.safe))
    blind = with_it | against_it | set(analysis.mines)

    def seen(side: set[Cell]) -> Counter[Cell]:
        around = (other for mine in side for other in position.grid.neighbours(mine))
        return Counter(other for other in around if other not in blind)

    return len(with_it) == len(against_it) and seen(with_it) == seen(against_it)


def _chances_in_turn(
    position: Position, analysis: Analysis, cells: Sequence[Cell], face: int, steps: int
) -> Iterator[float]:
    """Each cell's chance of a mine, supposing that those before it have this face."""
    for at, (row, col) in enumerate(cells):
        given = _supposing(position, cells[:at], face, steps).probabilities if at else None
        yield (given or analysis.probabilities)[row][col] or 0.0


def _supposing(position: Position, cells: Iterable[Cell], face: int, steps: int) -> Solution:
    faces = bytearray(position.faces)
    for cell in cells:
        faces[position.grid.index(cell)] = face
    return solve(Board(position.rows, position.cols, bytes(faces), position.mines), steps)
