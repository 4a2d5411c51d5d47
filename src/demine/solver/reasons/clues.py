"""Open numbers as equations over closed cells. Cells are indices here."""

from collections.abc import Iterable, Iterator
from itertools import compress
from typing import NamedTuple

from demine.engine.face import CLOSED, is_open
from demine.engine.position import Position

_OPEN_TO_ONE = bytes(is_open(face) for face in range(256))
_CLOSED_TO_ONE = bytes(not is_open(face) for face in range(256))


class Clue(NamedTuple):
    """The number at `at` has exactly `need` mines among `cells`."""

    at: int
    cells: frozenset[int]
    need: int


def read_clue(position: Position, at: int) -> Clue:
    faces = position.faces
    closed = [cell for cell in position.grid.around(at) if faces[cell] >= CLOSED]
    return Clue(at, frozenset(closed), faces[at])


def closed_cells(position: Position) -> frozenset[int]:
    return frozenset(compress(range(position.grid.area), position.faces.translate(_CLOSED_TO_ONE)))


def frontier(position: Position) -> list[int]:
    """The open cells that touch a closed one, in reading order."""
    # A row as one integer, a byte a cell, so that shifts look at all its cells at once.
    cols, faces = position.cols, position.faces
    starts = range(0, len(faces), cols)
    closed = [int.from_bytes(faces[at : at + cols].translate(_CLOSED_TO_ONE)) for at in starts]
    beside = [0, *(row | row << 8 | row >> 8 for row in closed), 0]
    found: list[int] = []
    for row, at in enumerate(starts):
        opened = int.from_bytes(faces[at : at + cols].translate(_OPEN_TO_ONE))
        if touching := opened & (beside[row] | beside[row + 1] | beside[row + 2]):
            found += compress(range(at, at + cols), touching.to_bytes(cols))
    return found


def clues_from(position: Position, cell: int) -> Iterator[Clue]:
    """The clues that shared cells link to `cell`, the most direct first."""
    faces, around = position.faces, position.grid.around
    cells, seen = [cell], {cell}
    for closed in cells:
        for at in around(closed):
            if faces[at] < CLOSED and at not in seen:
                clue = read_clue(position, at)
                cells += sorted(clue.cells - seen)
                seen.update(clue.cells, (at,))
                yield clue


def by_cell(clues: Iterable[Clue]) -> dict[int, list[int]]:
    """Which numbers touch each closed cell."""
    touching: dict[int, list[int]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue.at)
    return touching


def linked(clues: Iterable[Clue], cell: int) -> list[Clue]:
    """Those of `clues` that shared cells link to `cell`, the most direct first."""
    waiting = {clue.at: clue for clue in clues}
    touching = by_cell(waiting.values())
    cells, found = [cell], []
    for closed in cells:
        for at in touching.pop(closed, ()):
            if at in waiting:
                found.append(waiting.pop(at))
                cells += sorted(found[-1].cells)
    return found


def cells_of(clues: Iterable[Clue]) -> frozenset[int]:
    return frozenset().union(*(clue.cells for clue in clues))
