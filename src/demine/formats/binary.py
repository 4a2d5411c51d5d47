"""Reading big-endian fields, with errors that name the place."""

from demine.engine.errors import BoardError, FormatError
from demine.engine.grid import Cell, Grid, label
from demine.engine.layout import Layout
from demine.engine.size import Size

MAX_SIDE = 255
"""The binary formats keep a side in one byte."""

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Cursor:
    """Each `what` names the part being read, as in `the header`."""

    def __init__(self, data: bytes, kind: str) -> None:
        self.data = data
        self.at = 0
        self._kind = kind

    def error(self, cause: str, at: int | None = None) -> FormatError:
        return FormatError(f"{self._kind}, byte {self.at if at is None else at}: {cause}")

    def cut_short(self, what: str) -> FormatError:
        return self.error(f"the file is cut short in {what}", len(self.data))

    def take(self, count: int, what: str) -> bytes:
        if self.at + count > len(self.data):
            raise self.cut_short(what)
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self, count: int, what: str, signed: bool = False) -> int:
        return int.from_bytes(self.take(count, what), signed=signed)

    def string(self, what: str) -> bytes:
        """The bytes up to the next zero."""
        end = self.data.find(0, self.at)
        if end < 0:
            raise self.cut_short(what)
        return self.take(end + 1 - self.at, what)[:-1]

    def size(self, rows: int, cols: int, mines: int) -> Size:
        try:
            return Size(rows, cols, mines)
        except BoardError as fault:
            raise self.error(str(fault)) from None

    def cells(self, grid: Grid, count: int, what: str, from_one: bool = False) -> list[Cell]:
        """Distinct cells of two bytes each: column and row from 0, or row and column from 1."""
        found: dict[Cell, None] = {}
        for _ in range(count):
            first, second = self.take(2, what)
            cell = (first - 1, second - 1) if from_one else (second, first)
            if cell not in grid or cell in found:
                fault = "appears twice" if cell in found else f"is off the {grid} board"
                raise self.error(f"{label(cell)} in {what} {fault}", self.at - 2)
            found[cell] = None
        return list(found)

    def mine_list(self, size: Size, from_one: bool = False) -> Layout:
        mines = self.cells(size.grid, size.mines, "the mines", from_one)
        return Layout.from_indices(size.grid, map(size.grid.index, mines))


def unpack_mines(grid: Grid, bitmap: bytes) -> Layout:
    """From one bit a cell in reading order, high bit first."""
    digits = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}"[: grid.area]
    return Layout(grid.rows, grid.cols, digits.encode().translate(_FROM_DIGITS))


def pack_mines(layout: Layout) -> bytes:
    digits = layout.mask.translate(_TO_DIGITS) + b"0" * (-layout.grid.area % 8)
    return int(digits, 2).to_bytes(len(digits) // 8)


def check_sides(grid: Grid, kind: str, instead: str) -> None:
    if max(grid.rows, grid.cols) > MAX_SIDE:
        raise FormatError(
            f"{kind} holds at most {MAX_SIDE} cells a side, not {grid}: use {instead}"
        )
