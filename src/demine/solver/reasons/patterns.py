"""The names that players give to two numbers compared."""

from typing import NamedTuple

from demine.engine.face import is_open
from demine.engine.position import Position
from demine.solver.reasons.clues import Clue, read_clue
from demine.solver.reasons.step import Step


class Pattern(NamedTuple):
    name: str
    numbers: tuple[int, ...]
    is_reduced: bool
    """Whether the name shows only once known mines are taken off the numbers."""

    @property
    def is_needless(self) -> bool:
        """One of the numbers is already full, so no player would compare it."""
        return self.name.startswith("0")


def pattern_of(position: Position, pair: Step) -> Pattern:
    proven = {cell for step in pair.premises.values() for cell in step.mines}
    safe = pair.given(mines=False)

    def reduced(at: int) -> Clue:
        clue = read_clue(position, at)
        mines = {cell for cell in clue.cells if cell in proven or _is_plain_mine(position, cell)}
        return Clue(at, clue.cells.difference(mines, safe), clue.need - len(mines))

    heavy, light = (reduced(clue.at) for clue in pair.clues)
    line = sorted([light, heavy], key=lambda clue: clue.need)
    if _is_one_two(light, heavy):
        beyond = [reduced(at) for at in _line_beyond(position, light.at, heavy.at)]
        if beyond and _is_one_two(beyond[0], heavy):
            line.append(beyond[0])
        elif len(beyond) == 2 and _is_one_two(beyond[1], beyond[0]):
            line += beyond
    return Pattern(
        "-".join(str(clue.need) for clue in line),
        tuple(clue.at for clue in line),
        any(clue.need != position.faces[clue.at] for clue in line),
    )


def _is_plain_mine(position: Position, cell: int) -> bool:
    """Whether one number shows it at a glance."""
    faces = position.faces
    numbers = (at for at in position.grid.around(cell) if is_open(faces[at]))
    return any(len(read_clue(position, at).cells) == faces[at] for at in numbers)


def _is_one_two(one: Clue, two: Clue) -> bool:
    return (one.need, two.need, len(two.cells), len(two.cells - one.cells)) == (1, 2, 3, 1)


def _line_beyond(position: Position, first: int, second: int) -> list[int]:
    """Up to two more open cells in the row or column of two that stand side by side."""
    grid = position.grid
    (first_row, first_col), (row, col) = grid.cell(first), grid.cell(second)
    down, across = row - first_row, col - first_col
    line: list[int] = []
    for far in (1, 2) if abs(down) + abs(across) == 1 else ():
        cell = (row + far * down, col + far * across)
        if cell not in grid or position.number(cell) is None:
            break
        line.append(grid.index(cell))
    return line
