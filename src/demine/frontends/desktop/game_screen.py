"""The board, with its top bar, its panel and its buttons."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING

from demine.engine.mouse import Button
from demine.engine.move import Status
from demine.frontends.desktop import text, widgets
from demine.frontends.desktop.board_screen import BoardScreen
from demine.frontends.desktop.geometry import Box, GameGeometry, Point
from demine.frontends.desktop.names import describe
from demine.frontends.desktop.pieces import Brush, Piece, piece
from demine.frontends.desktop.screen import DIRECTIONS, Control, control
from demine.session.commands import Command
from demine.session.table import Table

if TYPE_CHECKING:
    from demine.frontends.desktop.app import App

_ICONS = {Status.PLAYING: "thumbs up", Status.LOST: "thumbs down", Status.WON: "crown"}
_CURSOR_COMMANDS = (*DIRECTIONS, Command.OPEN, Command.FLAG, Command.CHORD)

_geometry = lru_cache(maxsize=4)(GameGeometry)


class GameScreen(BoardScreen):
    def __init__(self, app: "App", table: Table) -> None:
        super().__init__(app)
        self.table = table
        self._shows_cursor = False
        self._followed_hint = table.hint
        self._followed_bot = table.cursor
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
            return Command.HINT, Command.ODDS, Command.BOT, Command.PAUSE
        if self.table.is_paused:
            return Command.HINT, Command.ODDS, Command.BOT, Command.UNDO
        return ()

    @property
    def _tools(self) -> dict[str, Box]:
        """Once the game is over, the review takes the hint's place."""
        first = Command.REVIEW if self.table.game.is_over else Command.HINT
        return {
            first.value if name == Command.HINT else name: box
            for name, box in self.geometry.buttons.items()
        }

    # Drawing

    def controls(self) -> dict[str, Control]:
        table, where = self.table, self.geometry
        icon = _ICONS[table.game.status]
        controls = {"restart": control(where.restart, self._restart, widgets.icon_button, icon)}
        for name, box in self._tools.items():
            if name in self._idle_tools:
                continue
            command = Command(name)
            label = "Resume" if command is Command.PAUSE and table.is_paused else name.title()
            is_on = command is Command.REVIEW or (command is Command.ODDS and table.shows_odds)
            if command is Command.BOT and table.is_bot_playing:
                label, is_on = "Stop", True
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
        if table.is_bot_playing and table.cursor != self._followed_bot:
            self._followed_bot = table.cursor
            self._follow_cursor()
        where = self.geometry
        pieces = [
            piece(widgets.meter, where.counter, "flag", table.game.counter),
            piece(widgets.meter, where.timer, "clock", table.sweep.clock.ms // 1000),
            self._panel(where),
            *(
                piece(widgets.idle, box, name.title())
                for name, box in self._tools.items()
                if name in self._idle_tools
            ),
        ]
        if table.is_paused:
            return pieces
        pieces += self._scroll_bars()
        if table.hint or table.game.status is Status.LOST:
            pieces += self._rulers(table.cursor)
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
                more = "" if table.is_bot_playing else " Ask for the hint again to read why."
                words = table.hint.brief + more
            return piece(widgets.message, box, words, theme.text)
        if table.notice:
            more = " Choose Stop to take over." if table.is_bot_playing else ""
            return piece(widgets.message, box, table.notice + more, theme.text)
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
        table = self.table
        shows_cursor = self._shows_cursor and self.focus is None and not table.game.is_over
        cursor = table.cursor if shows_cursor else None
        return self._painter.paint(brush, self.geometry, table, table.marks, cursor, table.report)

    # The mouse

    def point(self, at: Point) -> None:
        super().point(at)
        self.table.mouse.cell = None if self._drag else self.geometry.cell_at(at)

    def press(self, button: Button, shift: bool) -> None:
        self.focus, self._shows_cursor = None, False
        # A chord that has slid off the board must not press what it lands on.
        if button is Button.LEFT and not any(map(self.table.mouse.is_held, Button)):
            super().press(button, shift)
            if self._pressed or self._drag:
                return
        self.table.press(button, shift)

    def release(self, button: Button) -> None:
        self.table.release(button)
        super().release(button)

    def let_go(self) -> None:
        super().let_go()
        self.table.mouse.cancel()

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
        elif self._zoom_with(name) and self._shows_cursor:
            self._follow_cursor()

    def _obey(self, command: Command) -> None:
        table = self.table
        if command is Command.BOT and table.game.is_over:
            table.notice = "The bot cannot play a game that has ended."
        if command in self._idle_tools:
            return
        if command is Command.HINT and table.hint and self._hint_overflows():
            self.app.read("Hint", table.hint.text)
        elif command is Command.NEW:
            self._restart()
        elif command is Command.REVIEW and table.game.is_over:
            self.app.review(table.sweep.record)
        elif command is Command.REVIEW:
            table.notice = "A game can be reviewed once it has ended."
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
