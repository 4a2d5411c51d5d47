"""Pages to read: help, best times, a long hint and a share code."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from rich.segment import Segment

from demine.frontends.terminal.canvas import Line
from demine.frontends.terminal.scene import Offer, Scene, as_typed, wrap
from demine.session.commands import DEFAULTS, HOW_TO_PLAY, Command
from demine.session.names import printable
from demine.session.report import best_times
from demine.session.settings import key_label, settings_file

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp

_WIDTH = 76
_MOUSE = (
    "Left click opens and right click flags. To chord, click a number with the left button, the "
    "middle one or both. The wheel scrolls a large board."
)


class Page(Scene):
    def __init__(self, app: "TerminalApp", heading: str, paragraphs: Sequence[str] = ()) -> None:
        super().__init__(app)
        self._heading, self._paragraphs = heading, paragraphs
        self._top = 0
        self._room = 1
        self._scrolls = False

    def content(self, width: int) -> list[Line]:
        ink = self.app.ink
        parts = [part for words in self._paragraphs for part in (*wrap(words, width), "")]
        return [[Segment(part, ink.text)] for part in parts[:-1]]

    def body(self, width: int, height: int) -> list[Line]:
        ink, span = self.app.ink, min(_WIDTH, width - 2)
        content = self.content(span)
        head = [*self.prose(self._heading, ink.accent, width), []] if height > 4 else []
        self._room = max(1, height - len(head))
        self._scrolls = len(content) > self._room
        self._top = max(0, min(self._top, len(content) - self._room))
        margin = Segment(" " * ((width - span) // 2), ink.text)
        above: list[Line] = [[]] * ((self._room - len(content)) // 3)
        return [*above, *head, *([margin, *line] for line in content[self._top :][: self._room])]

    def offers(self) -> list[Offer]:
        scroll = (self.app.ink.glyph("↑↓", "Up/Down"), "scroll", None)
        return [*([scroll] if self._scrolls else []), ("Esc", "back", self.app.go_back)]

    def key(self, name: str, typed: str) -> None:
        command = self.app.settings.command(name)
        steps = {"up": -1, "down": 1, "pageup": -self._room, "pagedown": self._room}
        if step := steps.get(name) or steps.get(command or ""):
            self._top += step
        elif name in ("escape", "enter") or command in (Command.MENU, Command.OPEN, Command.HINT):
            self.app.go_back()
        else:
            super().key(name, typed)

    def wheel(self, down: int, across: int) -> None:
        self._top += 3 * down


class Help(Page):
    def __init__(self, app: "TerminalApp") -> None:
        rebinding = printable(f"To rebind keys, edit {settings_file()}")
        super().__init__(app, "Help", (HOW_TO_PLAY, _MOUSE, rebinding))

    def content(self, width: int) -> list[Line]:
        ink = self.app.ink
        entries = [
            (" ".join(as_typed(key_label(n)) for n in names) or "No key", DEFAULTS[command].meaning)
            for command, names in self.app.settings.keys.items()
        ]
        tall = -(-len(entries) // (2 if width >= _WIDTH else 1))
        keys: list[Line] = [[] for _ in range(tall)]
        for column in (entries[:tall], entries[tall:]):
            key_width, meaning_width = (
                max((len(entry[part]) for entry in column), default=0) for part in (0, 1)
            )
            for line, (names, meaning) in zip(keys, column, strict=False):
                line.append(Segment(names.ljust(key_width + 1), ink.accent))
                line.append(Segment(meaning.ljust(meaning_width + 2), ink.text))
        return [*keys, [], *super().content(width)]


class BestTimes(Page):
    def __init__(self, app: "TerminalApp") -> None:
        super().__init__(app, "Best times", ["No times yet. Win a game without help to set one."])
        self._times = best_times(app.keeper)

    def content(self, width: int) -> list[Line]:
        ink, indent = self.app.ink, " " * ((width - 30) // 2)
        lines: list[Line] = []
        for (mode, variant), entries in self._times.items():
            lines.append(
                [Segment(printable(f"{mode.title()}, {variant}").center(width), ink.strong)]
            )
            for place, entry in enumerate(entries, 1):
                time = f"{indent}{place}. {entry.summary.ms / 1000:10.3f} s"
                day = f"     {datetime.fromtimestamp(entry.played_at):%Y-%m-%d}"
                style = ink.gold if place == 1 else ink.text
                lines.append([Segment(time, style), Segment(day, ink.faint)])
            lines.append([])
        return lines[:-1] or super().content(width)


class CodePage(Page):
    """Not every terminal lets a program copy, so the code is shown as well."""

    def __init__(self, app: "TerminalApp", code: str) -> None:
        advice = (
            "It gives the same board and the same first cell. It is on your clipboard if this "
            "terminal allows that; otherwise hold Shift and select it."
        )
        super().__init__(app, "Share code", (code, advice))
