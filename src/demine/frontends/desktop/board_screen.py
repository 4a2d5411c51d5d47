"""What the game and its review share: a board that scrolls and zooms."""

from typing import TYPE_CHECKING

from demine.engine.grid import Cell
from demine.engine.mouse import Button
from demine.frontends.desktop import text, widgets
from demine.frontends.desktop.board import BoardPainter
from demine.frontends.desktop.geometry import BoardGeometry, Box, Point
from demine.frontends.desktop.pieces import Brush, Piece, piece
from demine.frontends.desktop.screen import Screen

if TYPE_CHECKING:
    from demine.frontends.desktop.app import App

_ZOOM_KEYS = {"+": 1, "=": 1, "-": -1, "0": 0}
_ZOOM_STEP = 1.15
_CELLS_A_NOTCH = 3


class BoardScreen(Screen):
    """The focus is None while it is on the board."""

    def __init__(self, app: "App") -> None:
        super().__init__(app, None)
        self._painter = BoardPainter()
        self._scroll = self._pointer = (-1, -1)
        self._drag: tuple[int, int] | None = None
        """The axis of the scroll bar that is held, and how far along its thumb."""

    @property
    def geometry(self) -> BoardGeometry:
        raise NotImplementedError

    def _scroll_bars(self) -> list[Piece]:
        held = self._drag[0] if self._drag else None
        return [
            piece(widgets.scroll_bar, bar.track, bar.thumb, axis == held)
            for axis in (0, 1)
            if (bar := self.geometry.bar(axis))
        ]

    def _rulers(self, marked: Cell) -> list[Piece]:
        where = self.geometry
        board, height = where.board, round(16 * where.scale)
        above = board._replace(y=board.y - height, h=height)
        beside = board._replace(x=board.x - where.gutter, w=where.gutter)
        return [
            piece(_ruler, above, where, 0, marked[1]),
            piece(_ruler, beside, where, 1, marked[0]),
        ]

    def point(self, at: Point) -> None:
        self._pointer = at
        if self._drag:
            axis, grip = self._drag
            self._scroll = self.geometry.scroll_for_thumb(axis, at[axis] - grip)
        super().point(at)

    def press(self, button: Button, shift: bool) -> None:
        super().press(button, shift)
        if button is Button.LEFT and not self._pressed:
            self._grab_bar()

    def _grab_bar(self) -> None:
        for axis in (0, 1):
            if (bar := self.geometry.bar(axis)) and bar.track.holds(self._pointer):
                grip = self._pointer[axis] - bar.thumb[axis]
                is_on_thumb = bar.thumb.holds(self._pointer)
                self._drag = axis, grip if is_on_thumb else bar.thumb.size[axis] // 2
                self.point(self._pointer)

    def release(self, button: Button) -> None:
        if button is Button.LEFT:
            self._drag = None
        super().release(button)

    def click(self, name: str) -> None:
        self.activate(name)

    def let_go(self) -> None:
        super().let_go()
        self._drag = None

    def wheel(self, across: float, down: float, zooms: bool) -> None:
        where = self.geometry
        if zooms:
            self._zoom_by(-down, self._pointer)
        else:
            if where.bar(1) is None:
                across = across or down
            step = _CELLS_A_NOTCH * where.side
            x, y = where.scroll
            self._scroll = x + round(across * step), y + round(down * step)
        self.point(self._pointer)

    def _zoom_by(self, steps: float, anchor: Point) -> None:
        """Keeps the cell under `anchor` where it is."""
        old = self.geometry
        anchor = anchor if old.board.holds(anchor) else old.board.centre
        self.app.zoom = old.side / old.scale * _ZOOM_STEP**steps
        new, corner = self.geometry, old.cell_box((0, 0))
        x, y = (
            (anchor[axis] - corner[axis]) * new.side // old.side - anchor[axis] + new.board[axis]
            for axis in (0, 1)
        )
        self._scroll = x, y

    def _zoom_with(self, key: str) -> bool:
        """False for a key that is not one of the zoom's."""
        steps = _ZOOM_KEYS.get(key.removeprefix("ctrl+"))
        if steps is not None:
            self._zoom_by(steps, self.geometry.board.centre)
            self.app.zoom = self.app.zoom if steps else None
        return steps is not None


def _ruler(brush: Brush, box: Box, where: BoardGeometry, axis: int, marked: int) -> None:
    """Column (axis 0) or row numbers: every one if they fit, else every fifth."""
    size = 10 * brush.scale
    needed = size * 1.2 if axis else text.width_of(str(where.cols), size) + size / 2
    for at in where.visible(axis):
        if needed > where.side and (at + 1) % 5:
            continue
        cell = where.cell_box((at, at))
        if axis:
            place = Box(box.x, cell.y, box.w - round(4 * brush.scale), cell.h)
        else:
            place = Box(cell.x, box.y, cell.w, box.h).inset(-cell.w, 0)
        reach = needed / 2
        if box[axis] + reach <= place.centre[axis] <= box[axis] + box.size[axis] - reach:
            colour = brush.theme.accent if at == marked else brush.theme.faint
            brush.write(place, str(at + 1), 10, colour, "right" if axis else "centre")
