"""What the terminal shows at one time, and the parts that all scenes share."""

import textwrap
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from demine.engine.mouse import Button
from demine.frontends.terminal.canvas import Line
from demine.session.commands import Command

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp

Act = Callable[[], object]
Offer = tuple[str, str, Act | None]
"""In the footer: a key, what it does, and the same for a click."""


@lru_cache(maxsize=64)
def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(1, width), break_on_hyphens=False)


def prose_width(width: int) -> int:
    return min(width - 2, 98)


def as_typed(label: str) -> str:
    """A capital would suggest Shift."""
    return label.lower() if len(label) == 1 else label


def length(line: Line) -> int:
    return sum(cell_len(segment.text) for segment in line)


class Scene:
    vital_offers = 0
    """How many of the first offers outlast all others on a narrow screen."""

    def __init__(self, app: "TerminalApp") -> None:
        self.app = app
        self._spots: list[tuple[int, range, Act]] = []
        self._pointer = (-1, -1)
        self._pressed_spot: tuple[int, range] | None = None

    # Drawing

    def lines(self, width: int, height: int) -> list[Line]:
        self._spots = []
        has_footer = height > 4
        room = height - has_footer
        body = self.body(width, room)[:room]
        body += [[]] * (room - len(body))
        return [*body, self._footer(width, room)] if has_footer else body

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        """On a narrow screen the last two stay, and those before them go, down to the vital."""
        raise NotImplementedError

    def offer(self, meanings: Iterable[tuple[Command, str]]) -> list[Offer]:
        return [
            (as_typed(key), words, partial(self.obey, command))
            for command, words in meanings
            if (key := self.app.settings.label(command))
        ]

    def key_for(self, command: Command) -> str:
        return next((key for key, _, _ in self.offer([(command, "")])), f"the {command} key")

    def _footer(self, width: int, y: int) -> Line:
        ink, offers = self.app.ink, self.offers()

        def needed() -> int:
            return sum(cell_len(key) + len(words) + 3 for key, words, _ in offers)

        while len(offers) > 1 and needed() > width:
            at = max(0, len(offers) - 3)
            del offers[at if at >= self.vital_offers else -1]
        x = max(0, width - needed()) // 2
        line = [Segment(" " * x, ink.bar)]
        for key, words, act in offers:
            line += Segment(f" {key}", ink.key), Segment(f" {words} ", ink.bar)
            end = x + length(line[-2:])
            if act:
                self.spot(y, range(x, end), act)
            x = end
        return [*line, Segment(" " * (width - x), ink.bar)]

    def centred(self, line: Line, width: int) -> Line:
        return [Segment(" " * ((width - length(line)) // 2), self.app.ink.text), *line]

    def prose(self, text: str, style: Style, width: int) -> list[Line]:
        parts = wrap(text, prose_width(width))
        return [self.centred([Segment(part, style)], width) for part in parts] or [[]]

    def spot(self, y: int, columns: range, act: Act) -> None:
        """Makes a stretch of this frame clickable."""
        self._spots.append((y, columns, act))

    # Input

    def key(self, name: str, typed: str) -> None:
        if command := self.app.settings.command(name):
            self.obey(command)

    def obey(self, command: Command) -> None:
        self.app.obey(command)

    def paste(self, text: str) -> None:
        """Only a text field takes a paste: elsewhere its letters must not become moves."""

    def point(self, x: int, y: int) -> None:
        self._pointer = x, y

    def _spot_here(self) -> tuple[int, range, Act] | None:
        x, y = self._pointer
        return next((spot for spot in self._spots if spot[0] == y and x in spot[1]), None)

    def press(self, button: Button, shift: bool) -> None:
        spot = self._spot_here()
        self._pressed_spot = spot[:2] if spot and button is Button.LEFT else None

    def release(self, button: Button) -> None:
        spot, pressed, self._pressed_spot = self._spot_here(), self._pressed_spot, None
        if spot and spot[:2] == pressed:
            spot[2]()

    def wheel(self, down: int, across: int) -> None:
        """One notch."""

    def let_go(self) -> None:
        """Forgets the held mouse buttons."""
        self._pressed_spot = None
