"""The board, with its top bar, its panel and its buttons."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING

from demine.engine.mouse import Button
from demine.engine.move import Status
from demine.frontends.desktop import text, widgets
from demine.frontends.desktop.board import BoardPainter
from demine.frontends.desktop.geometry import Box, GameGeometry, Point
from demine.frontends.desktop.names import describe
from demine.frontends.desktop.pieces import Brush, Piece, piece
from demine.frontends.desktop.screen import DIRECTIONS, Control, Screen, control
from demine.session.commands import Command
from demine.session.table import Table

if TYPE_CHECKING:
    from demine.frontends.desktop.app import App

_ICONS = {Status.PLAYING: "thumbs up", Status.LOST: "thumbs down", Status.WON: "crown"}
_ZOOM_KEYS = {"+": 1, "=": 1, "-": -1, "0": 0}
_ZOOM_STEP = 1.15
_CELLS_A_NOTCH = 3
_CURSOR_COMMANDS = (*DIRECTIONS, Command.OPEN, Command.FLAG, Command.CHORD)

_geometry = lru_cache(maxsize=4)(GameGeometry)


class GameScreen(Screen):
    """The focus is None while it is on the board."""

    def __init__(self, app: "App", table: Table) -> None:
        super().__init__(app, None)
        self.table = table
        self._painter = BoardPainter()
        self._scroll = self._pointer = (-1, -1)
        self._drag: tuple[int, int] | None = None
        """The axis of the scroll bar that is held, and how far along its thumb."""
        self._shows_cursor = False
        self._followed_hint = table.hint
        self._centre_cursor()
        # A font is slow on its first use, which must not be the game's last click.
        for size in range(10, 21):
            text.width_of("0123456789", size * self.geometry.scale)

    @property
    def geometry(self) -> GameGeometry:
        grid = self.table.game.grid
        return _geometry(self.app.size, grid.rows, grid.cols, self.app.zoom, self._scroll)

    @property
    def title(self) -> str:
        table = self.table
        state = "paused" if table.is_paused else table.game.status.value
        return f"{describe(table.sweep)} - {state}"

    @property
    def _idle_tools(self) -> tuple[Command, ...]:
        if self.table.game.is_over:
            return Command.HINT, Command.ODDS, Command.PAUSE
        return (Command.HINT, Command.ODDS, Command.UNDO) if self.table.is_paused else ()

    # Drawing

    def controls(self) -> dict[str, Control]:
        table, where = self.table, self.geometry
        icon = _ICONS[table.game.status]
        controls = {"restart": control(where.restart, self._restart, widgets.icon_button, icon)}
        for name, box in where.buttons.items():
            if name in self._idle_tools:
                continue
            command = Command(name)
            label = "Resume" if command is Command.PAUSE and table.is_paused else name.title()
            is_on = command is Command.ODDS and table.shows_odds
            key, act = self.app.key_for(command), partial(self._obey, command)
            controls[name] = control(box, act, widgets.tool, label, key, is_on)
        if table.is_paused:
            key = self.app.key_for(Command.PAUSE)
            advice = f"Click or press {key} to go on" if key else "Click to go on"
            controls["resume"] = control(where.board, table.resume, widgets.pause_cover, advice)
        return controls

    def scenery(self) -> list[Piece]:
        table = self.table
        if table.hint is not self._followed_hint:
            self._followed_hint = table.hint
            if table.hint:
                self._follow_cursor()
        where = self.geometry
        pieces = [
            piece(widgets.meter, where.counter, "flag", table.game.counter),
            piece(widgets.meter, where.timer, "clock", table.sweep.clock.ms // 1000),
            self._panel(where),
            *(piece(widgets.idle, where.buttons[name], name.title()) for name in self._idle_tools),
        ]
        if table.is_paused:
            return pieces
        for axis in (0, 1):
            if bar := where.bar(axis):
                is_held = self._drag is not None and self._drag[0] == axis
                pieces.append(piece(widgets.scroll_bar, bar.track, bar.thumb, is_held))
        if table.hint or table.game.status is Status.LOST:
            board, height = where.board, round(16 * where.scale)
            above = board._replace(y=board.y - height, h=height)
            beside = board._replace(x=board.x - where.gutter, w=where.gutter)
            pieces.append(piece(_ruler, above, where, 0, table.cursor[1]))
            pieces.append(piece(_ruler, beside, where, 1, table.cursor[0]))
        return pieces

    def _panel(self, where: GameGeometry) -> Piece:
        table, theme, box = self.table, self.app.theme, where.panel
        if table.report:
            return piece(widgets.report_card, box, table.report, table.notice or self.app.warning)
        if self.app.warning and not table.notice:
            return piece(widgets.message, box, self.app.warning, theme.danger)
        if table.hint and not table.is_paused and not table.notice:
            words = table.hint.text
            if self._hint_overflows():
                words = f"{table.hint.brief} Ask for the hint again to read why."
            return piece(widgets.message, box, words, theme.text)
        if table.notice:
            return piece(widgets.message, box, table.notice, theme.text)
        words = describe(table.sweep) + (", unranked" if table.sweep.assisted else "")
        if table.shows_odds and not table.is_paused:
            words = "Each closed cell shows its chance of a mine, in percent."
        return piece(widgets.label, box, words, 13, theme.faint)

    def _hint_overflows(self) -> bool:
        hint, where = self.table.hint, self.geometry
        return hint is not None and not widgets.message_fits(where.panel, where.scale, hint.text)

    def paint_board(self, brush: Brush, is_blank: bool) -> list[Box]:
        if is_blank or self.table.is_paused:
            self._painter.forget()
        if self.table.is_paused:
            return []
        shows_cursor = self._shows_cursor and self.focus is None
        return self._painter.paint(
            brush.surface, self.geometry, brush.theme, self.table, shows_cursor
        )

    # The mouse

    def point(self, at: Point) -> None:
        self._pointer = at
        if self._drag:
            axis, grip = self._drag
            self._scroll = self.geometry.scroll_for_thumb(axis, at[axis] - grip)
        self.table.mouse.cell = None if self._drag else self.geometry.cell_at(at)
        super().point(at)

    def press(self, button: Button, shift: bool) -> None:
        self.focus, self._shows_cursor = None, False
        # A chord that has slid off the board must not press what it lands on.
        if button is Button.LEFT and not any(map(self.table.mouse.is_held, Button)):
            super().press(button, shift)
            if self._pressed or self._grab_bar():
                return
        self.table.press(button, shift)

    def _grab_bar(self) -> bool:
        for axis in (0, 1):
            if (bar := self.geometry.bar(axis)) and bar.track.holds(self._pointer):
                grip = self._pointer[axis] - bar.thumb[axis]
                is_on_thumb = bar.thumb.holds(self._pointer)
                self._drag = axis, grip if is_on_thumb else bar.thumb.size[axis] // 2
                self.point(self._pointer)
        return self._drag is not None

    def release(self, button: Button) -> None:
        if button is Button.LEFT:
            self._drag = None
        self.table.release(button)
        super().release(button)

    def click(self, name: str) -> None:
        self.activate(name)

    def let_go(self) -> None:
        super().let_go()
        self._drag = None
        self.table.mouse.cancel()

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

    # The keyboard

    def key(self, name: str, shift: bool) -> None:
        command = self.app.settings.command(name)
        if self.focus and name in ("enter", "space"):
            focus, self.focus = self.focus, None
            self.activate(focus)
        elif command:
            self._obey(command)
        elif name == "tab":
            self._shows_cursor = True
            self.tab([None, *(each for each in self.controls() if each != "resume")], shift)
        elif (steps := _ZOOM_KEYS.get(name.removeprefix("ctrl+"))) is not None:
            self._zoom_by(steps, self.geometry.board.centre)
            self.app.zoom = self.app.zoom if steps else None
            if self._shows_cursor:
                self._follow_cursor()

    def _obey(self, command: Command) -> None:
        table = self.table
        if command in self._idle_tools:
            return
        if command is Command.HINT and table.hint and self._hint_overflows():
            self.app.read("Hint", table.hint.text)
        elif command is Command.NEW:
            self._restart()
        elif command is Command.SHARE:
            if code := table.share_code():
                self.app.copy(code)
        elif not table.obey(command):
            self.app.obey(command)
        if command in _CURSOR_COMMANDS:
            self.focus, self._shows_cursor = None, True
            self._follow_cursor()

    def _restart(self) -> None:
        self.table.restart()
        self._centre_cursor()

    def _centre_cursor(self) -> None:
        self._scroll = self.geometry.scroll_to_centre(self.table.cursor)

    def _follow_cursor(self) -> None:
        self._scroll = self.geometry.scroll_to_show(self.table.cursor)


def _ruler(brush: Brush, box: Box, where: GameGeometry, axis: int, marked: int) -> None:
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
