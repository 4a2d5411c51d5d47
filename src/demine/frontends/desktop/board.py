"""Drawing the board: only the cells that show, and of those only the ones that changed."""

from typing import TYPE_CHECKING

from demine.engine.face import CLOSED, FLAG
from demine.engine.grid import Cell
from demine.frontends.desktop.geometry import BoardGeometry, Box
from demine.frontends.desktop.pieces import Brush
from demine.frontends.desktop.tiles import PLAIN, Look, tile
from demine.session.marks import Mark, percent

if TYPE_CHECKING:
    from demine.session.study import Study
    from demine.session.table import Table
    from demine.solver.analysis import Analysis


class BoardPainter:
    def __init__(self) -> None:
        self._view: object = None
        self._faces = b""
        self._looks: dict[Cell, Look] = {}
        self._odds: Analysis | None = None
        self._stamp: object = None

    def forget(self) -> None:
        """The next `paint` draws every cell."""
        self._view = None

    def paint(
        self,
        brush: Brush,
        where: BoardGeometry,
        shown: "Table | Study",
        marks: dict[Cell, Mark],
        cursor: Cell | None,
        stamp: object = None,
    ) -> list[Box]:
        """Returns the area that it drew on.

        An ended game's faces are slow to work out, so they are kept while `stamp` stays the same.
        """
        surface, theme, _ = brush
        has_settled = stamp is not None and stamp is self._stamp
        faces, self._stamp = self._faces if has_settled else shown.game.faces(), stamp
        # The last odds stay up until the next are ready, or every move would flicker.
        odds = shown.odds or (self._odds if shown.shows_odds and shown.is_busy else None)
        looks = {cell: Look(mark) for cell, mark in marks.items()}
        if cursor:
            looks[cursor] = Look(marks.get(cursor, Mark.NONE), has_cursor=True)
        view = (where.board, where.side, where.scroll, where.extent, theme)
        rows, cols = where.visible(1), where.visible(0)
        if view != self._view or odds is not self._odds:
            stale = [(row, col) for row in rows for col in cols]
        else:
            stale = self._changed_faces(faces, rows, cols, where.cols)
            changed = {cell for cell, _ in looks.items() ^ self._looks.items()}
            stale += [(row, col) for row, col in changed if row in rows and col in cols]
        self._view, self._faces, self._looks, self._odds = view, faces, looks, odds
        if not stale:
            return []

        left, top, side, _ = where.cell_box((0, 0))
        plain = [tile(side, theme, face, PLAIN) for face in range(FLAG + 1)]
        images = []
        for cell in stale:
            row, col = cell
            face, look = faces[row * where.cols + col], looks.get(cell, PLAIN)
            if odds and face == CLOSED and (chance := odds.probabilities[row][col]) is not None:
                look = Look(look.mark, look.has_cursor, percent(chance))
            image = plain[face] if look is PLAIN and face <= FLAG else tile(side, theme, face, look)
            images.append((image, (left + col * side, top + row * side)))
        surface.set_clip(where.board)
        surface.fblits(images)
        xs, ys = zip(*(corner for _, corner in images), strict=True)
        drawn = surface.get_clip().clip(
            min(xs), min(ys), max(xs) - min(xs) + side, max(ys) - min(ys) + side
        )
        surface.set_clip(None)
        return [Box(*drawn)]

    def _changed_faces(self, faces: bytes, rows: range, cols: range, width: int) -> list[Cell]:
        before, changed = self._faces, []
        for row in rows:
            at = row * width
            if faces[at : at + width] != before[at : at + width]:
                changed += [(row, col) for col in cols if faces[at + col] != before[at + col]]
        return changed
