"""The Textual app: events in, scenes switched, and the game saved on every way out."""

import asyncio
import codecs
import gc
import os
import signal
import sys
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import App, ComposeResult

from demine.engine.mouse import Button
from demine.engine.rules import CAMPAIGN, MODES
from demine.frontends.terminal.canvas import Canvas
from demine.frontends.terminal.ink import Ink, colour_depth, has_unicode
from demine.frontends.terminal.play import Opening, Play
from demine.frontends.terminal.scene import Scene
from demine.frontends.terminal.sweeping import Sweeping
from demine.session.choice import Choice, Memory
from demine.session.commands import Command
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper
from demine.session.settings import load_settings
from demine.session.table import Table, saved_game
from demine.session.treasure import GAME as HUNT

_BUTTONS = {1: Button.LEFT, 2: Button.MIDDLE, 3: Button.RIGHT}
_NOTCHES: dict[type, tuple[int, int]] = {
    events.MouseScrollUp: (-1, 0),
    events.MouseScrollDown: (1, 0),
    events.MouseScrollLeft: (0, -1),
    events.MouseScrollRight: (0, 1),
}
_WARNING_INPUTS = 8
"""How many keys and clicks a warning outlasts."""


def run(choice: Choice | None, dealing: Dealing | None, straight_in: bool) -> None:
    """Plays until the player quits. It always opens on a board, whatever `straight_in` says."""
    # A thinking solver must not hold up a key.
    sys.setswitchinterval(0.0005)
    # Textual would believe these over the terminal itself, and so never see a resize.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    _forgive_stray_bytes()
    with Keeper() as keeper:
        app = TerminalApp(keeper, choice, dealing)
        try:
            app.run()
        finally:
            app.play.pause()
    if app.return_code:
        raise SystemExit(app.return_code)


def _forgive_stray_bytes() -> None:
    """Textual dies of input that is not UTF-8, such as an accent typed on a Latin-1 terminal."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), "replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: lenient


class TerminalApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, keeper: Keeper, choice: Choice | None = None, dealing: Dealing | None = None
    ) -> None:
        super().__init__(ansi_color=True)
        memory = Memory.load()
        self.keeper = keeper
        self.settings = load_settings()
        self.choice = choice or memory.choice
        self.ink = Ink(colour_depth(self.console.color_system), has_unicode(), memory.is_dark)
        self.warning = self.settings.warning or ""
        self.is_newcomer = False
        self.canvas = Canvas()
        self.play: Play = Opening(self, self.choice.size)
        self.table: Table | None = None
        """The classic or flags game, which waits while another kind is played."""
        self._pages: list[Scene] = []
        self._is_asked_for, self._dealing = bool(choice or dealing), dealing
        self._resumes = False
        self._inputs_since_warning = 0
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def scene(self) -> Scene:
        return self._pages[-1] if self._pages else self.play

    # Starting and stopping

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                self._events.add_signal_handler(number, self.obey, Command.QUIT)
        self.draw()

    def on_ready(self) -> None:
        self.call_after_refresh(self._load)

    def _load(self) -> None:
        """Opens the store, after the first frame or for the first key, whichever comes first."""
        if not isinstance(self.play, Opening):
            return
        latest = self.keeper.use(lambda store: store.latest([*MODES, CAMPAIGN.name, HUNT]))
        self.is_newcomer = latest is None
        if not self._is_asked_for and (saved := saved_game(self.keeper)):
            self.table = Table(saved, self.wake)
            self.go_on()
        else:
            self.start(self.choice, self._dealing)
        if latest and not self._is_asked_for and latest.entry.summary.game not in MODES:
            from demine.frontends.terminal.menus import take_up

            take_up(self, latest.entry.summary.game)
        if not self.is_headless:
            gc.freeze()
        self.draw()

    def wake(self) -> None:
        """For any thread: asks for a frame."""
        with suppress(RuntimeError):  # The loop has closed.
            self._events.call_soon_threadsafe(self.call_later, self.draw)

    def draw(self) -> None:
        seconds = self.play.update()
        if warning := self.keeper.take_warning():
            self.warning, self._inputs_since_warning = f"{self.warning} {warning}".strip(), 0
        width, height = self.size
        self.canvas.show(self.scene.lines(width, height), self.ink, width, height)
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None if seconds is None else self._events.call_later(seconds, self.wake)

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Takes input here, not in a widget's queue, so that keys and clicks keep their order."""
        if isinstance(event, events.Key | events.MouseEvent | events.Paste):
            if self.return_code is None:
                self._load()
                self._take(event)
                self.draw()
            return
        await super().on_event(event)
        if isinstance(event, events.AppBlur):
            self.scene.let_go()
        if isinstance(event, events.AppBlur | events.Resize) and self.canvas.is_mounted:
            self.draw()

    def _take(self, event: events.Key | events.MouseEvent | events.Paste) -> None:
        scene = self.scene
        if isinstance(event, events.Key | events.MouseDown):
            self._inputs_since_warning += 1
            if self._inputs_since_warning > _WARNING_INPUTS:
                self.warning = ""
        if isinstance(event, events.Paste):
            scene.paste(event.text)
        elif isinstance(event, events.Key):
            self._take_key(event)
        else:
            scene.point(event.screen_x, event.screen_y)
            if notch := _NOTCHES.get(type(event)):
                scene.wheel(*(notch[::-1] if event.shift else notch))
            elif isinstance(event, events.MouseDown) and event.button in _BUTTONS:
                scene.press(_BUTTONS[event.button], event.shift)
            elif isinstance(event, events.MouseUp) and event.button in _BUTTONS:
                scene.release(_BUTTONS[event.button])

    def _take_key(self, event: events.Key) -> None:
        typed = event.character or "" if event.is_printable else ""
        name = typed.lower() if typed.strip() else event.key
        is_free = self.settings.command(name) is None
        if name == "ctrl+c" and is_free:
            self.obey(Command.QUIT)
        elif name == "ctrl+z" and is_free:
            self.play.pause()
            self.draw()
            self.action_suspend_process()
        else:
            self.scene.key(name, typed)

    # What the scenes ask for

    def obey(self, command: Command) -> None:
        if command is Command.QUIT:
            self.play.pause()
            self.exit()
        elif command is Command.THEME:
            self.ink = Ink(self.ink.depth, self.ink.is_unicode, not self.ink.is_dark)
            Memory.remember(is_dark=self.ink.is_dark)
        else:
            self.open_menu(command)

    def open_menu(self, name: str) -> None:
        # Imported late, like all that the first frame does not show.
        from demine.frontends.terminal.menus import PAGES

        make = PAGES.get(name)
        if make is type(self.scene):
            self.go_back()
        elif make:
            # First, so that a form offers to continue the game as it stands.
            self._leave_play()
            scene = make(self)
            if isinstance(scene, Play):
                self.switch_to(scene)
            else:
                self._pages.append(scene)

    def start(self, choice: Choice, dealing: Dealing | None = None) -> None:
        self.play.pause()
        if self.table:
            self.table.start(choice, dealing)
        else:
            self.table = Table.new(self.keeper, choice, self.wake, dealing)
        self.go_on()

    def go_on(self) -> None:
        """To the classic or flags game."""
        if self.table:
            self.switch_to(Sweeping(self, self.table))

    def switch_to(self, play: Play) -> None:
        self.scene.let_go()
        self.play.pause()
        self.play, self._pages = play, []
        play.resume()

    def show(self, page: Scene) -> None:
        self._leave_play()
        self._pages.append(page)

    def _leave_play(self) -> None:
        """Pauses the game until the player is back."""
        self.scene.let_go()
        if not self._pages:
            self._resumes = not self.play.is_paused
            self.play.pause()

    def go_back(self) -> None:
        self._pages.pop()
        if not self._pages and self._resumes:
            self.play.resume()

    def read(self, heading: str, *paragraphs: str) -> None:
        from demine.frontends.terminal.pages import Page

        self.show(Page(self, heading, paragraphs))

    def share(self, code: str) -> None:
        from demine.frontends.terminal.pages import CodePage

        self.copy_to_clipboard(code)
        self.show(CodePage(self, code))
