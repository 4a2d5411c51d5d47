"""Where everything is: sizes in, boxes out, all in pixels. Free of pygame.

Lengths are written in units, of which any window is at least 560 x 640.
"""

from collections.abc import Sequence
from typing import NamedTuple

from demine.engine.grid import Cell

Point = tuple[int, int]

SMALLEST_WINDOW = (420, 480)
TOOLS = ("hint", "odds", "bot", "undo", "pause", "share", "menu", "help")
STEPPERS = ("last_slip", "last_guess", "last_move", "next_move", "next_guess", "next_slip")
REVIEW_TOOLS = ("explain", "odds", "play_on", "back", "help")
_USUAL_WINDOW = (1000, 720)
_SMALLEST_FITTED_CELL, _LARGEST_FITTED_CELL = 16, 48
_SCROLLING_CELL = 26
_SMALLEST_CELL, _LARGEST_CELL = 12, 96


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def size(self) -> Point:
        return self.w, self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w // 2, self.y + self.h // 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, dx: float, dy: float) -> "Box":
        dx, dy = round(dx), round(dy)
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def split(self, names: Sequence[str], gap: float) -> dict[str, "Box"]:
        """Equal boxes side by side. An empty name leaves a space."""
        step = (self.w + gap) / len(names)
        return {
            name: Box(self.x + round(place * step), self.y, int(step - gap), self.h)
            for place, name in enumerate(names)
            if name
        }


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def scale_of(window: Point) -> float:
    """Pixels to a unit. It moves in eighths, so that resizing reuses the art."""
    return max(0.75, int(8 * min(window[0] / 560, window[1] / 680)) / 8)


def first_window(desktop: Point) -> Point:
    """A window that looks as large on a dense screen as on an ordinary one."""
    density = max(1.0, min(desktop[0] / 1920, desktop[1] / 1080))
    width, height = (
        max(least, min(round(usual * density), room * 92 // 100))
        for least, usual, room in zip(SMALLEST_WINDOW, _USUAL_WINDOW, desktop, strict=True)
    )
    return width, height


def _band(window: Point, top: float, height: float, widest: float) -> Box:
    """A centred box, from lengths in units."""
    scale = scale_of(window)
    width = min(round(widest * scale), window[0] - round(32 * scale))
    y = round(top * scale)
    return Box((window[0] - width) // 2, y, width, round((top + height) * scale) - y)


class Bar(NamedTuple):
    track: Box
    thumb: Box


class BoardGeometry:
    _ABOVE = _BELOW = 0
    """The units that a screen keeps for itself."""

    def __init__(
        self, window: Point, rows: int, cols: int, zoom: float | None = None, scroll: Point = (0, 0)
    ) -> None:
        """`zoom` is a cell's side in units; None fits the board to the window if it can."""
        self.rows, self.cols = rows, cols
        self.scale = scale = scale_of(window)
        self.gutter = round(22 * scale)
        taken = round((self._ABOVE + self._BELOW) * scale)
        room = Box(0, round(self._ABOVE * scale), window[0], window[1] - taken)
        room = room.inset(self.gutter + 4 * scale, 18 * scale)

        if zoom is None:
            side = min(room.w // cols, room.h // rows, round(_LARGEST_FITTED_CELL * scale))
            fits = side >= _SMALLEST_FITTED_CELL * scale
            self.side = side if fits else round(_SCROLLING_CELL * scale)
        else:
            self.side = round(max(_SMALLEST_CELL, min(zoom, _LARGEST_CELL)) * scale)
        self.extent = cols * self.side, rows * self.side
        w, h = min(self.extent[0], room.w), min(self.extent[1], room.h)
        self.board = Box(room.x + (room.w - w) // 2, room.y + (room.h - h) // 2, w, h)
        """The part of the board that shows."""
        self.scroll = (
            clamp(scroll[0], 0, self.extent[0] - w),
            clamp(scroll[1], 0, self.extent[1] - h),
        )
        self._place_the_rest(window)

    def _place_the_rest(self, window: Point) -> None:
        raise NotImplementedError

    def cell_box(self, cell: Cell) -> Box:
        x = self.board.x - self.scroll[0] + cell[1] * self.side
        return Box(x, self.board.y - self.scroll[1] + cell[0] * self.side, self.side, self.side)

    def cell_at(self, point: Point) -> Cell | None:
        if not self.board.holds(point):
            return None
        corner = self.cell_box((0, 0))
        return (point[1] - corner.y) // self.side, (point[0] - corner.x) // self.side

    def visible(self, axis: int) -> range:
        """The columns (axis 0) or rows (axis 1) that show, whole or in part."""
        start = self.scroll[axis]
        return range(start // self.side, (start + self.board.size[axis] - 1) // self.side + 1)

    def scroll_to_show(self, cell: Cell) -> Point:
        """The least scrolling that shows a cell with two more around it."""

        def along(axis: int) -> int:
            start, shown = cell[1 - axis] * self.side, self.board.size[axis]
            margin = clamp(2 * self.side, 0, (shown - self.side) // 2)
            return clamp(self.scroll[axis], start + self.side + margin - shown, start - margin)

        return along(0), along(1)

    def scroll_to_centre(self, cell: Cell) -> Point:
        x, y = (
            cell[1 - axis] * self.side - (self.board.size[axis] - self.side) // 2 for axis in (0, 1)
        )
        return x, y

    def bar(self, axis: int) -> Bar | None:
        """The horizontal (axis 0) or vertical scroll bar, if the board needs it."""
        board, shown, whole = self.board, self.board.size[axis], self.extent[axis]
        if shown == whole:
            return None
        length = max(round(32 * self.scale), shown * shown // whole)
        start = (shown - length) * self.scroll[axis] // (whole - shown)
        gap, width = round(2 * self.scale), round(14 * self.scale)
        if axis:
            track = Box(board.right + gap, board.y, width, shown)
            return Bar(track, track._replace(y=board.y + start, h=length))
        track = Box(board.x, board.bottom + gap, shown, width)
        return Bar(track, track._replace(x=board.x + start, w=length))

    def scroll_for_thumb(self, axis: int, start: int) -> Point:
        """The scrolling at which a bar's thumb begins at this pixel."""
        scroll = list(self.scroll)
        if bar := self.bar(axis):
            travel = max(1, bar.track.size[axis] - bar.thumb.size[axis])
            hidden = self.extent[axis] - self.board.size[axis]
            scroll[axis] = (start - bar.track[axis]) * hidden // travel
        return scroll[0], scroll[1]


class GameGeometry(BoardGeometry):
    _ABOVE, _BELOW = 58, 128

    def _place_the_rest(self, window: Point) -> None:
        scale, w, height = self.scale, self.board.w, window[1] / self.scale
        header = _band(window, self.board.y / scale - 66, 48, max(w / scale, 340))
        pill = round(112 * scale)
        self.counter = header._replace(w=pill)
        self.timer = header._replace(x=header.right - pill, w=pill)
        self.restart = header._replace(x=header.centre[0] - header.h * 2 // 3, w=header.h * 4 // 3)
        self.panel = _band(window, height - 128, 78, max(w / scale, 760))
        """For the hint, the report or a notice."""
        self.buttons = _band(window, height - 44, 36, 860).split(TOOLS, 2 * scale)


class ReviewGeometry(BoardGeometry):
    _ABOVE, _BELOW = 82, 204

    def _place_the_rest(self, window: Point) -> None:
        scale, height = self.scale, window[1] / self.scale
        widest = max(self.board.w / scale, 860)
        self.summary = _band(window, 10, 72, widest)
        self.panel = _band(window, height - 204, 78, widest)
        """For the move in hand."""
        self.strip = _band(window, height - 120, 40, widest)
        self.buttons = {
            **_band(window, height - 76, 34, 860).split(STEPPERS, 4 * scale),
            **_band(window, height - 40, 34, 860).split(REVIEW_TOOLS, 4 * scale),
        }


class Strip(NamedTuple):
    """A row of equal slots, one for each judged move and one for the game's end."""

    box: Box
    slots: int

    def slot(self, at: int) -> Box:
        left, right = (self.box.w * edge // self.slots for edge in (at, at + 1))
        return self.box._replace(x=self.box.x + left, w=right - left)

    def slot_at(self, x: int) -> int:
        return clamp(((x - self.box.x + 1) * self.slots - 1) // self.box.w, 0, self.slots - 1)


def start_boxes(window: Point, can_continue: bool = False) -> dict[str, Box]:
    """The start screen's controls and captions, by name."""
    scale = scale_of(window)
    top = (window[1] / scale - 610) // 2

    def row(y: int, height: int, *names: str) -> dict[str, Box]:
        return _band(window, top + y, height, 500).split(names, 8 * scale)

    return {
        **row(6, 64, "logo"),
        **row(74, 22, "mode_caption"),
        **row(98, 60, "classic", "flags"),
        **row(166, 22, "size_caption"),
        **row(190, 60, "easy", "hard", "expert", "custom"),
        **row(258, 42, "rows", "cols", "mines"),
        **row(314, 60, "no_guess"),
        **row(382, 34, "logic_caption", "logic_any", "logic_easy", "logic_medium", "logic_hard"),
        **row(424, 34, "first_caption", "first_safe", "first_opening", "", ""),
        **row(474, 52, *(("continue", "play") if can_continue else ("play",))),
        **row(534, 36, "best_times", "enter_code", "theme", "help", "quit"),
        **row(572, 48, "message"),
    }


def page_boxes(window: Point) -> dict[str, Box]:
    """For help, the best times and other pages to read."""
    height = window[1] / scale_of(window)
    return {
        "heading": _band(window, 16, 44, 900),
        "body": _band(window, 68, height - 136, 900),
        "back": _band(window, height - 56, 42, 160),
    }


def code_boxes(window: Point) -> dict[str, Box]:
    """For entering a share code."""
    scale = scale_of(window)
    top = window[1] / scale // 2 - 150
    return {
        "heading": _band(window, top, 44, 500),
        "advice": _band(window, top + 44, 32, 500),
        "code": _band(window, top + 88, 48, 500),
        **_band(window, top + 152, 46, 500).split(("back", "paste", "play"), 8 * scale),
        "message": _band(window, top + 212, 64, 500),
    }
