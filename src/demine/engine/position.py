"""What a player sees."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from demine.engine import notation
from demine.engine.errors import BoardError
from demine.engine.face import FLAG, SYMBOLS, is_open
from demine.engine.grid import Cell, Grid

_TO_TEXT = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS)


def face_lines(faces: bytes, cols: int) -> list[str]:
    text = faces.translate(_TO_TEXT).decode()
    return [text[at : at + cols] for at in range(0, len(text), cols)]


@dataclass(frozen=True)
class Position:
    """The open numbers, the flags and the mine total: nothing that gives a closed cell away.

    Get one from `Position.parse` or `Game.position`; `str()` gives its text form.
    """

    rows: int
    cols: int
    mines: int
    _faces: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if not 0 <= self.mines <= self.grid.area:
            raise BoardError(f"a {self.grid} board cannot hold {self.mines} mines")

    @classmethod
    def parse(cls, text: str, mines: int) -> Self:
        """Reads one line a row: `#` closed, `F` flagged, `.` or `0` to `8` open."""
        rows = notation.read_position(text)
        return cls(len(rows), len(rows[0]), mines, b"".join(rows))

    def number(self, cell: Cell) -> int | None:
        """The number that an open cell shows, or None for a closed one."""
        face = self._faces[self.grid.index(cell)]
        return face if is_open(face) else None

    def is_flagged(self, cell: Cell) -> bool:
        return self._faces[self.grid.index(cell)] == FLAG

    def __str__(self) -> str:
        return "\n".join(face_lines(self._faces, self.cols))

    # The rest is internal.

    @property
    def faces(self) -> bytes:
        """One byte a cell in reading order: a number, `CLOSED` or `FLAG`."""
        return self._faces

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.rows, self.cols)
