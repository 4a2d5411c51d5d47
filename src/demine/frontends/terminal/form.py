"""A list of rows to pick from, set and type in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment

from demine.engine.errors import DemineError
from demine.frontends.terminal.canvas import Line
from demine.frontends.terminal.scene import Act, Offer, Scene
from demine.session.commands import Command
from demine.session.names import printable, sentence

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp

_WIDTH, _LABEL_WIDTH = 66, 16
_MOST_TYPED = 20_000


@dataclass(eq=False)
class Link:
    label: str
    act: Act
    note: str = ""


@dataclass(eq=False)
class Pick:
    label: str
    options: Sequence[str]
    value: str


@dataclass(eq=False)
class Field:
    label: str
    value: str = ""
    note: str = ""
    is_number: bool = False
    is_fresh: bool = True
    """Typing replaces the value, until something has been typed."""

    def number(self) -> int:
        if not self.value:
            raise DemineError(f"type a number for {self.label.lower()}")
        return int(self.value)

    def add(self, text: str) -> None:
        if self.is_number and not text.isdecimal():
            return
        value = text if self.is_fresh else self.value + text
        self.value, self.is_fresh = value[: 5 if self.is_number else _MOST_TYPED], False


Row = Link | Pick | Field


class Form(Scene):
    """Enter on a pick or a field submits the form."""

    heading = ""

    def __init__(self, app: "TerminalApp", focus: str) -> None:
        super().__init__(app)
        self._focus = focus
        """The label of the row in hand."""
        self._fault = ""

    def rows(self) -> Sequence[Row | None]:
        """None is a blank line."""
        raise NotImplementedError

    def notes(self) -> list[str]:
        return []

    def submit(self) -> None:
        raise NotImplementedError

    @property
    def _row(self) -> Row:
        rows = [row for row in self.rows() if row]
        return next((row for row in rows if row.label == self._focus), rows[0])

    # Drawing

    def body(self, width: int, height: int) -> list[Line]:
        ink, rows = self.app.ink, self.rows()
        fault = self.prose(self._fault or self.app.warning, ink.danger, width)
        notes = [line for note in self.notes() for line in self.prose(note, ink.faint, width)]
        lines: list[Line] = [[]] * ((height - len(rows) - len(notes) - 4) // 3)
        if height > 6:
            lines += [*self.prose(self.heading, ink.accent, width), []]
        room = max(1, height - len(lines) - len(fault))
        at = next((at for at, row in enumerate(rows) if row and row.label == self._row.label), 0)
        for row in rows[max(0, at + 1 - room) :][:room]:
            lines.append(self._line(row, width, len(lines)) if row else [])
        return [*lines, *fault, *notes]

    def _line(self, row: Row, width: int, y: int) -> Line:
        ink, has_focus = self.app.ink, row.label == self._row.label
        pointer = ink.glyph("▸ ", "> ") if has_focus else "  "
        left = max(0, width - _WIDTH) // 2
        label_width = _LABEL_WIDTH if width >= _WIDTH else len(row.label) + 1
        line = [
            Segment(" " * left + pointer, ink.accent),
            Segment(row.label.ljust(label_width), ink.accent if has_focus else ink.text),
        ]
        x = left + 2 + label_width
        if isinstance(row, Pick):
            has_room = x + sum(len(option) + 2 for option in row.options) <= width
            for option in row.options if has_room else [row.value]:
                line.append(
                    Segment(f" {option} ", ink.chosen if option == row.value else ink.faint)
                )
                self.spot(y, range(x, x + len(option) + 2), partial(self._choose, row, option))
                x += len(option) + 2
        elif isinstance(row, Field):
            room = max(1, width - x - left - 3)
            shown = row.value[-room:]
            while cell_len(shown) > room:
                shown = shown[1:]
            is_selected = has_focus and row.is_fresh and shown
            line += (
                Segment(" ", ink.text),
                Segment(shown, ink.chosen if is_selected else ink.strong),
            )
            line.append(Segment("_" if has_focus and not is_selected else " ", ink.accent))
        if not isinstance(row, Pick):
            line.append(Segment(f" {row.note}", ink.faint))
        self.spot(y, range(left, left + _WIDTH), partial(self._click, row))
        return line

    def offers(self) -> list[Offer]:
        glyph = self.app.ink.glyph
        change = (
            [(glyph("←→", "Left/Right"), "change", None)] if isinstance(self._row, Pick) else []
        )
        return [
            (glyph("↑↓", "Up/Down"), "choose", None),
            *change,
            ("Enter", "go", self._enter),
            ("Esc", "back", self.app.go_back),
        ]

    # Input

    def key(self, name: str, typed: str) -> None:
        row, command = self._row, self.app.settings.command(name)
        self._fault = ""
        if isinstance(row, Field) and typed and (typed.isdecimal() or not row.is_number):
            row.add(typed)
        elif isinstance(row, Field) and name in ("backspace", "delete", "ctrl+u"):
            row.value, row.is_fresh = row.value[:-1] if name == "backspace" else "", False
        elif name in ("up", "shift+tab") or command is Command.UP:
            self._move(-1)
        elif name in ("down", "tab") or command is Command.DOWN:
            self._move(1)
        elif name == "left" or command is Command.LEFT:
            self._turn(-1)
        elif name == "right" or command is Command.RIGHT:
            self._turn(1)
        elif name == "enter" or command is Command.OPEN:
            self._enter()
        elif name == "escape" or command is Command.MENU:
            self.app.go_back()
        elif command is Command.NEW:
            self._attempt(self.submit)
        else:
            super().key(name, typed)

    def paste(self, text: str) -> None:
        if isinstance(row := self._row, Field):
            row.add(printable(text[:_MOST_TYPED]))

    def wheel(self, down: int, across: int) -> None:
        self._move(down)

    def _move(self, step: int) -> None:
        labels = [row.label for row in self.rows() if row]
        self._focus = labels[(labels.index(self._row.label) + step) % len(labels)]
        if isinstance(row := self._row, Field):
            row.is_fresh = True

    def _turn(self, step: int) -> None:
        if isinstance(row := self._row, Pick):
            row.value = row.options[(row.options.index(row.value) + step) % len(row.options)]

    def _choose(self, row: Pick, option: str) -> None:
        self._focus, row.value = row.label, option

    def _click(self, row: Row) -> None:
        self._focus = row.label
        if isinstance(row, Link):
            self._enter()

    def _enter(self) -> None:
        row = self._row
        self._attempt(row.act if isinstance(row, Link) else self.submit)

    def _attempt(self, act: Act) -> None:
        try:
            act()
        except DemineError as fault:
            self._fault = sentence(fault)
