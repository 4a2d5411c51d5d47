"""The desktop game's loop: events in, the parts of the window that changed out."""

import gc
import sys
from contextlib import closing, suppress

import pygame
from pygame import Event

from demine.engine.mouse import Button
from demine.engine.record import Record
from demine.engine.rules import Rules
from demine.frontends.desktop.board_screen import BoardScreen
from demine.frontends.desktop.game_screen import GameScreen
from demine.frontends.desktop.geometry import Box, Point, scale_of
from demine.frontends.desktop.keys import key_name
from demine.frontends.desktop.pages import Page, best_times_page, help_page, prose_page
from demine.frontends.desktop.pieces import Brush, Piece, repaint
from demine.frontends.desktop.screen import DIRECTIONS, Screen
from demine.frontends.desktop.start_screen import CodeScreen, StartScreen
from demine.frontends.desktop.window import NoDisplayError, Window, on_signals
from demine.session.choice import Choice, Memory
from demine.session.commands import Command
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper
from demine.session.settings import load_settings
from demine.session.table import Table, saved_game
from demine.session.theme import DARK, LIGHT, Theme

__all__ = ["App", "NoDisplayError", "run"]

_BUTTONS = {1: Button.LEFT, 2: Button.MIDDLE, 3: Button.RIGHT}
_REPEATING_KEYS = (*DIRECTIONS, "tab", "backspace", "pageup", "pagedown", "+", "=", "-")
_EXPOSURES = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


def run(choice: Choice | None, dealing: Dealing | None, straight_in: bool) -> None:
    """Plays until the window closes. Raises `NoDisplayError` if none can open."""
    with closing(Window()) as window, Keeper() as keeper:
        app = App(window, keeper, choice)
        with on_signals(app.stop, window.wake):
            try:
                if straight_in:
                    app.start(app.choice, dealing)
                app.draw()
                # Neither a full collection nor a thinking solver may hold up a click.
                gc.freeze()
                sys.setswitchinterval(0.0005)
                while app.is_running:
                    app.step()
            finally:
                app.pause()


class App:
    def __init__(self, window: Window, keeper: Keeper, choice: Choice | None = None) -> None:
        memory = Memory.load()
        self.settings = load_settings()
        self.choice = choice or memory.choice
        self.is_dark = memory.is_dark
        self.warning = self.settings.warning or ""
        self.is_running = True
        self.table: Table | None = None
        self.zoom: float | None = None
        """A cell's side in units, for every game of this run. None fits the board to the window."""
        self.size: Point = window.surface.get_size()
        self._window, self._keeper = window, keeper
        self._saved = saved_game(keeper)
        self._held_keys: set[int] = set()
        self._drawn: list[Piece] = []
        self._backdrop: object = None
        self._warned_at: int | None = None
        self._game: GameScreen | None = None
        self.screen: Screen = StartScreen(self)
        self._behind: Screen = self.screen
        """The menu, the game or its review, to which a page goes back."""
        self._resumes = False

    # The loop

    def step(self) -> None:
        """Sleeps until something happens, acts on it, and shows the frame."""
        clock = self.table.sweep.clock if self.table else None
        until_next_second = 1000 - clock.ms % 1000 if clock and clock.is_running else None
        events = self._window.wait(until_next_second)
        for event, following in zip(events, [*events[1:], None], strict=False):
            # A fast mouse reports a thousand times a second, and only its latest place matters.
            if not (following and event.type == following.type == pygame.MOUSEMOTION):
                self.handle(event)
        if self.table:
            self.table.collect()
        self._behind.collect()
        self.draw()

    def handle(self, event: Event) -> None:
        screen, kind = self.screen, event.type
        if kind == pygame.MOUSEMOTION:
            screen.point(self._window.in_pixels(event.pos))
        elif kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button in _BUTTONS:
            screen.point(self._window.in_pixels(event.pos))
            if kind == pygame.MOUSEBUTTONUP:
                screen.release(_BUTTONS[event.button])
            else:
                screen.press(
                    _BUTTONS[event.button], self._is_held(pygame.K_LSHIFT, pygame.K_RSHIFT)
                )
        elif kind == pygame.MOUSEWHEEL:
            across, down = event.precise_x, -event.precise_y
            if self._is_held(pygame.K_LSHIFT, pygame.K_RSHIFT):
                across, down = across or down, 0
            screen.wheel(across, down, self._is_held(pygame.K_LCTRL, pygame.K_RCTRL))
        elif kind == pygame.KEYDOWN:
            self._press_key(event)
        elif kind == pygame.KEYUP:
            self._held_keys.discard(event.key)
        elif kind == pygame.WINDOWLEAVE:
            screen.point((-1, -1))
        elif kind == pygame.WINDOWFOCUSLOST:
            self._held_keys.clear()
            screen.let_go()
        elif kind in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            self.pause()
        elif kind in _EXPOSURES:
            self.size, self._backdrop = self._window.surface.get_size(), None
        elif kind in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.stop()

    def _is_held(self, *keys: int) -> bool:
        """As of the event in hand: `pygame.key.get_mods` may already be further on."""
        return not self._held_keys.isdisjoint(keys)

    def _press_key(self, event: Event) -> None:
        name, is_repeat, screen = key_name(event), event.key in self._held_keys, self.screen
        self._held_keys.add(event.key)
        if is_repeat and not (name in _REPEATING_KEYS or self.settings.command(name) in DIRECTIONS):
            return
        if len(name) == 1:
            screen.type_in(event.unicode)
        screen.key(name, bool(event.mod & pygame.KMOD_SHIFT))

    def draw(self) -> None:
        self._update_warning()
        surface, screen = self._window.surface, self.screen
        self.size = surface.get_size()
        brush = Brush(surface, self.theme, scale_of(self.size))
        # A board that moves or changes size leaves ground that no piece covers.
        board = screen.geometry.board if isinstance(screen, BoardScreen) else None
        backdrop = (screen, self.size, self.theme, board)
        is_blank, self._backdrop = backdrop != self._backdrop, backdrop
        if is_blank:
            surface.fill(self.theme.ground)
        pieces = screen.pieces()
        touched = repaint(brush, [] if is_blank else self._drawn, pieces)
        touched += screen.paint_board(brush, is_blank)
        self._drawn = pieces
        self._window.show([Box(0, 0, *self.size)] if is_blank else touched)
        self._window.set_title(f"demine - {screen.title}")

    def _update_warning(self) -> None:
        """A warning stays until the player has played on for a few moves, or asks for a hint."""
        if warning := self._keeper.take_warning():
            self.warning, self._warned_at = f"{self.warning} {warning}".strip(), None
        if self.warning and self.table and self.screen is self._game:
            moves = len(self.table.game.moves)
            if self._warned_at is None:
                self._warned_at = moves
            elif abs(moves - self._warned_at) >= 3 or self.table.hint:
                self.warning = ""

    # What the screens ask for

    @property
    def theme(self) -> Theme:
        return DARK if self.is_dark else LIGHT

    @property
    def rules(self) -> Rules:
        """Of the game in view, or else of the menu."""
        is_in_game = isinstance(self._behind, BoardScreen)
        return self.table.game.rules if self.table and is_in_game else self.choice.rules

    @property
    def can_continue(self) -> bool:
        return not self.table.game.is_over if self.table else self._saved is not None

    def key_for(self, command: Command) -> str:
        return self.settings.label(command)

    def start(self, choice: Choice, dealing: Dealing | None = None) -> None:
        if self.table:
            self.table.start(choice, dealing)
        else:
            self.table = Table.new(self._keeper, choice, self._window.wake, dealing)
        self._game = None
        self.go_on()

    def go_on(self) -> None:
        """To the game that was left, in this run or an earlier one."""
        if self.table is None and self._saved:
            self.table = Table(self._saved, self._window.wake)
        if self.table:
            self.table.resume()
            self._game = self._game or GameScreen(self, self.table)
            self.screen = self._behind = self._game

    def review(self, record: Record) -> None:
        # Only now, so that the window opens without waiting for the solver.
        from demine.frontends.desktop.review_screen import ReviewScreen

        self._leave_for(ReviewScreen(self, record, self._window.wake))
        self._behind = self.screen

    def play_on(self, record: Record, step: int) -> None:
        if self.table:
            self.table.play_on(self._keeper, record, step)
            self._game = None
            self.go_on()

    def go_back(self) -> None:
        if self.screen is not self._behind:
            self.screen = self._behind
            if self.table and self._resumes:
                self.table.resume()
        elif self.table:
            self.go_on()

    def _leave_for(self, screen: Screen) -> None:
        if self.screen is self._behind:
            is_in_game = self.screen is self._game
            self._resumes = is_in_game and self.table is not None and not self.table.is_paused
        self.pause()
        self.screen = screen

    def read(self, heading: str, *paragraphs: str) -> None:
        self._leave_for(Page(self, heading, prose_page(paragraphs)))

    def obey(self, command: Command) -> None:
        match command:
            case Command.MENU if isinstance(self.screen, StartScreen):
                self.go_back()
            case Command.MENU:
                self._leave_for(StartScreen(self))
                self._behind = self.screen
            case Command.HELP:
                self._leave_for(Page(self, "Help", help_page(self.settings)))
            case Command.BEST_TIMES:
                self._leave_for(Page(self, "Best times", best_times_page(self._keeper)))
            case Command.ENTER_CODE:
                self._leave_for(CodeScreen(self))
            case Command.THEME:
                self.is_dark = not self.is_dark
                Memory.remember(is_dark=self.is_dark)
            case Command.QUIT:
                self.stop()

    def copy(self, code: str) -> None:
        try:
            pygame.scrap.put_text(code)
        except pygame.error:
            self.read("Share code", f"The clipboard is out of reach. The code is {code}")

    def paste(self) -> str:
        with suppress(pygame.error, UnicodeError):
            return pygame.scrap.get_text()
        return ""

    def pause(self) -> None:
        """Stops the clock and saves."""
        self.screen.let_go()
        if self.table:
            self.table.pause()

    def stop(self) -> None:
        self.is_running = False
