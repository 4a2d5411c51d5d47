"""A board with its axes, scrolled to fit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, Self

from rich.segment import Segment
from rich.style import Style

from demine.engine.face import CLOSED, HIT
from demine.engine.game import Game
from demine.engine.grid import Cell, Grid
from demine.frontends.terminal.canvas import Line
from demine.frontends.terminal.ink import Ink
from demine.frontends.terminal.tiles import Look, tile
from demine.session.marks import Mark, percent

if TYPE_CHECKING:
    from demine.solver.analysis import Analysis

_PLAIN = [Look(face) for face in range(HIT + 2)]
_FEWEST_USUAL = 12
_GUTTER = 4
_MARGIN = 2
"""Cells kept in view beyond the cursor."""


class Odds(NamedTuple):
    analysis: "Analysis"
    usual: float | None
    """The chance that most closed cells share. It is said once: a wall of digits hides the rest."""

    @classmethod
    def of(cls, analysis: "Analysis") -> "Odds":
        if not (_latest_odds and _latest_odds[0].analysis is analysis):
            counts = Counter(chain.from_iterable(analysis.probabilities))
            shared = [(count, chance) for chance, count in counts.items() if chance and chance < 1]
            count, chance = max(shared, default=(0, None))
            _latest_odds[:] = [cls(analysis, chance if count >= _FEWEST_USUAL else None)]
        return _latest_odds[0]

    @property
    def legend(self) -> str:
        if self.usual is None:
            return "Each closed cell shows its chance of a mine, in percent."
        return (
            f"The chance of a mine, in percent. Cells with no figure have {percent(self.usual)}%."
        )


_latest_odds: list[Odds] = []
"""A cache of one, by identity: hashing a large analysis costs as much as counting it."""


class Picture(NamedTuple):
    """All that a board shows."""

    grid: Grid
    faces: bytes
    looks: Mapping[Cell, Look]
    """The cells that show more than their face."""
    cursor: Cell | None = None
    odds: "Odds | None" = None

    @classmethod
    def of(
        cls,
        game: Game,
        cursor: Cell | None = None,
        marks: Mapping[Cell, Mark] | None = None,
        odds: "Analysis | None" = None,
    ) -> Self:
        faces = _revealed(game, tuple(game.moves)) if game.is_over else game.faces()
        looks = {cell: Look(game.face(cell), mark) for cell, mark in (marks or {}).items()}
        return cls(game.grid, faces, looks, cursor, Odds.of(odds) if odds else None)


@lru_cache(maxsize=1)
def _revealed(game: Game, _moves: object) -> bytes:
    """An ended game's faces are slow to work out."""
    return game.faces()


class BoardView:
    def __init__(self) -> None:
        self._corner = [0, 0]
        """The first row and column in view."""
        self._shown = (0, 0)
        self._pitch = (1, 2)
        self._origin = (0, 0)
        self._followed: object = None
        self._rows: dict[int, tuple[object, list[Line]]] = {}

    def fit(self, ink: Ink, grid: Grid, width: int, height: int) -> int:
        """Picks the largest tiles that show the whole board. Returns the lines that it takes."""
        across, down = max(2, width - _GUTTER - 1), max(1, height - 1)
        if ink.has_shades and ink.is_unicode and grid.cols * 4 <= across and grid.rows * 2 <= down:
            self._pitch = 2, 4
        else:
            self._pitch = 1, 3 if grid.cols * 3 <= across else 2
        tall, wide = self._pitch
        self._shown = min(grid.rows, down // tall), min(grid.cols, across // wide)
        return self._shown[0] * tall + 1

    @property
    def width(self) -> int:
        return self._shown[1] * self._pitch[1]

    def cell_at(self, x: int, y: int) -> Cell | None:
        row, col = (y - self._origin[0]) // self._pitch[0], (x - self._origin[1]) // self._pitch[1]
        if 0 <= row < self._shown[0] and 0 <= col < self._shown[1]:
            return row + self._corner[0], col + self._corner[1]
        return None

    def scroll(self, rows: int, cols: int) -> None:
        self._corner = [self._corner[0] + rows, self._corner[1] + cols]

    def stay(self, picture: Picture) -> None:
        """Does not follow the cursor there: a board must not slide away under the mouse."""
        self._followed = picture.cursor, picture.grid, self._shown

    def follow(self) -> None:
        self._followed = self._followed and ()

    def _settle(self, picture: Picture) -> None:
        cursor, grid = picture.cursor, picture.grid
        has_moved = self._followed != (cursor, grid, self._shown)
        for axis, length in enumerate((grid.rows, grid.cols)):
            first, shown = self._corner[axis], self._shown[axis]
            if cursor and has_moved:
                at, margin = cursor[axis], min(_MARGIN, (shown - 1) // 2)
                if self._followed is None or not first <= at < first + shown:
                    first = at - shown // 2
                first = max(min(first, at - margin), at + margin + 1 - shown)
            self._corner[axis] = max(0, min(first, length - shown))
        self.stay(picture)

    def lines(self, ink: Ink, picture: Picture, width: int, top: int) -> list[Line]:
        """Call `fit` first. `top` is the screen's line for the column numbers."""
        self._settle(picture)
        left = max(_GUTTER, (width - self.width) // 2)
        self._origin = top + 1, left
        rows, cols = (range(a, a + n) for a, n in zip(self._corner, self._shown, strict=True))
        looks: dict[int, dict[int, Look]] = {}
        for (row, col), look in picture.looks.items():
            looks.setdefault(row, {})[col] = look
        lines = [self._axis(ink, picture, cols, left)]
        for row in rows:
            at = row * picture.grid.cols
            details = (
                picture.faces[at + cols.start : at + cols.stop],
                looks.get(row, {}),
                picture.cursor[1] if picture.cursor and picture.cursor[0] == row else None,
                picture.odds.analysis.probabilities[row] if picture.odds else None,
                picture.odds.usual if picture.odds else None,
            )
            more = _more(ink, row, rows, picture.grid.rows)
            key = details, ink, cols, left, self._pitch, more
            if row not in self._rows or self._rows[row][0] != key:
                drawn = self._row(ink, row, cols, left, *details)
                drawn[0].append(Segment(more, ink.accent))
                self._rows[row] = key, drawn
            lines += self._rows[row][1]
        return lines

    def _row(
        self,
        ink: Ink,
        row: int,
        cols: range,
        left: int,
        faces: bytes,
        looks: dict[int, Look],
        cursor: int | None,
        odds: Sequence[float | None] | None,
        usual: float | None,
    ) -> list[Line]:
        is_large, wide = self._pitch[0] > 1, self._pitch[1]
        tiles = []
        for col, face in zip(cols, faces, strict=True):
            look = looks.get(col) or _PLAIN[face]
            if odds and face == CLOSED and (chance := odds[col]) is not None and chance != usual:
                look = Look(face, look.mark, percent(chance))
            tiles.append(
                tile(ink, look, wide, not is_large and (row + col) % 2 == 1, col == cursor)
            )
        number = Segment(f"{row + 1} ".rjust(left), ink.faint if cursor is None else ink.accent)
        if not is_large:
            return [[number, *tiles]]
        gap = Segment(" ", ink.text)
        upper, lower = [number], [Segment(" " * left, ink.text)]
        for each in tiles:
            upper += each, gap
            lower.append(_lower_half(ink, each.style))
        return [upper, lower]

    def _axis(self, ink: Ink, picture: Picture, cols: range, left: int) -> Line:
        wide, marked = self._pitch[1], picture.cursor[1] if picture.cursor else -9
        lead = (ink.glyph("◂ ", "< ") if cols.start else "").rjust(left)
        text, span = "", (0, 0)
        for col in cols:
            number = str(col + 1)
            # Two digits fill a narrow cell, so only every second number has room.
            is_crowded = wide == 2 and col >= 9 and (col % 2 == 0 or abs(col - marked) == 1)
            if col == marked or not is_crowded:
                text = text.ljust((col - cols.start) * wide + (wide > 2))
                span = (len(text), len(text) + len(number)) if col == marked else span
                text += number
        return [
            Segment(lead, ink.accent),
            Segment(text[: span[0]], ink.faint),
            Segment(text[span[0] : span[1]], ink.accent),
            Segment(text.ljust(self.width)[span[1] :], ink.faint),
            Segment(ink.glyph("▸", ">") if cols.stop < picture.grid.cols else "", ink.accent),
        ]


def _more(ink: Ink, row: int, rows: range, length: int) -> str:
    """An arrow where the board goes on."""
    if row == rows.start > 0:
        return ink.glyph("▴", "^")
    return ink.glyph("▾", "v") if row + 1 == rows.stop < length else ""


@lru_cache(maxsize=512)
def _lower_half(ink: Ink, style: Style | None) -> Segment:
    return Segment("▀▀▀ ", Style(color=style.bgcolor if style else None, bgcolor=ink.text.bgcolor))
