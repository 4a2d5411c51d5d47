"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Self

from demine.engine import notation
from demine.engine.face import MINE
from demine.engine.grid import Cell, Grid
from demine.engine.size import Size

_TO_TEXT = bytes.maketrans(b"\0\1", b".*")
_MINE_MARK = 16
_SUM_TO_FACE = bytes(total if total < _MINE_MARK else MINE for total in range(256))


@dataclass(frozen=True)
class Layout:
    """Where the mines are. Make one with `Layout.parse`; `str()` gives the same text back."""

    rows: int
    cols: int
    _mask: bytes = field(repr=False)

    def __post_init__(self) -> None:
        Size(self.rows, self.cols, self.mines)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads one line a row: `*` a mine, `.` none."""
        rows = notation.read_layout(text)
        return cls(len(rows), len(rows[0]), b"".join(rows))

    @cached_property
    def mines(self) -> int:
        """How many mines there are."""
        return self._mask.count(1)

    def is_mine(self, cell: Cell) -> bool:
        return self._mask[self.grid.index(cell)] == 1

    def __str__(self) -> str:
        text = self._mask.translate(_TO_TEXT).decode()
        return "\n".join(text[at : at + self.cols] for at in range(0, len(text), self.cols))

    # The rest is internal.

    @classmethod
    def from_indices(cls, grid: Grid, mines: Iterable[int]) -> Self:
        mask = bytearray(grid.area)
        for index in mines:
            mask[index] = 1
        return cls(grid.rows, grid.cols, bytes(mask))

    @property
    def mask(self) -> bytes:
        """One byte a cell in reading order: 1 for a mine."""
        return self._mask

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.rows, self.cols)

    @cached_property
    def size(self) -> Size:
        return Size(self.rows, self.cols, self.mines)

    def mine_indices(self) -> list[int]:
        return list(compress(range(len(self._mask)), self._mask))

    @cached_property
    def faces(self) -> bytes:
        """What each cell hides: its number, or `MINE`."""
        # The board as one integer, a byte a cell and a spare byte a row, so that four shifts add
        # up every neighbourhood at once: a million cells take milliseconds, not seconds.
        cols, stride = self.cols, self.cols + 1
        lines = [self._mask[at : at + cols] for at in range(0, len(self._mask), cols)]
        mines = int.from_bytes(b"\0".join(lines), "little")
        across = mines + (mines << 8) + (mines >> 8)
        sums = across + (across << 8 * stride) + (across >> 8 * stride) + mines * _MINE_MARK
        padded = sums.to_bytes((self.rows + 1) * stride, "little").translate(_SUM_TO_FACE)
        return b"".join(padded[at : at + cols] for at in range(0, self.rows * stride, stride))
