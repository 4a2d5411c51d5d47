"""The geometry of a board: its cells and which of them touch."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from demine.engine.errors import BoardError

Cell = tuple[int, int]
"""(row, col), both from 0. Hot paths use a cell's index in reading order instead."""

MIN_SIDE = 2
MAX_SIDE = 1000


def label(cell: Cell) -> str:
    """A cell as players read and type it: `row,col` from 1."""
    return f"{cell[0] + 1},{cell[1] + 1}"


@dataclass(frozen=True)
class Grid:
    rows: int
    cols: int

    def __post_init__(self) -> None:
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.cols <= MAX_SIDE):
            raise BoardError(
                f"a board has {MIN_SIDE} to {MAX_SIDE} cells a side, not {self.rows} x {self.cols}"
            )

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def __iter__(self) -> Iterator[Cell]:
        return ((row, col) for row in range(self.rows) for col in range(self.cols))

    def __str__(self) -> str:
        return f"{self.rows} x {self.cols}"

    @property
    def area(self) -> int:
        return self.rows * self.cols

    @property
    def centre(self) -> Cell:
        return self.rows // 2, self.cols // 2

    def index(self, cell: Cell) -> int:
        if cell not in self:
            raise BoardError(f"{label(cell)} is off the {self} board")
        return cell[0] * self.cols + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.cols)

    def around(self, index: int) -> tuple[int, ...]:
        """The indices of the up to eight cells that touch this one, in reading order."""
        cols = self.cols
        row, col = divmod(index, cols)
        if 0 < row < self.rows - 1 and 0 < col < cols - 1:
            up, down = index - cols, index + cols
            return (up - 1, up, up + 1, index - 1, index + 1, down - 1, down, down + 1)
        steps = self._edge_steps[row > 0, row < self.rows - 1, col > 0, col < cols - 1]
        return tuple([index + step for step in steps])

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [self.cell(index) for index in self.around(self.index(cell))]

    @cached_property
    def _edge_steps(self) -> dict[tuple[bool, bool, bool, bool], list[int]]:
        """Index offsets to the neighbours, keyed by whether there is room on each side."""
        both = (False, True)
        return {
            (up, down, left, right): [
                row * self.cols + col
                for row in range(-up, down + 1)
                for col in range(-left, right + 1)
                if row or col
            ]
            for up in both
            for down in both
            for left in both
            for right in both
        }
