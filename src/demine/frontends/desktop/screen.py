"""What every screen does: controls that answer to the mouse and to the keyboard."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Concatenate, NamedTuple, ParamSpec

from demine.engine.mouse import Button
from demine.frontends.desktop.geometry import Box, Point
from demine.frontends.desktop.pieces import Brush, Piece
from demine.frontends.desktop.widgets import Touch
from demine.session.commands import Command

if TYPE_CHECKING:
    from demine.frontends.desktop.app import App

P = ParamSpec("P")

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Control(NamedTuple):
    box: Box
    act: Callable[[], object]
    paint: Callable[..., None]
    details: tuple[Hashable, ...]


def control(
    box: Box,
    act: Callable[[], object],
    paint: Callable[Concatenate[Brush, Box, Touch, P], None],
    *details: P.args,
    **_: P.kwargs,
) -> Control:
    return Control(box, act, paint, details)


class Screen:
    def __init__(self, app: "App", focus: str | None) -> None:
        self.app = app
        self.focus = focus
        self._hovered: str | None = None
        self._pressed: str | None = None

    # For each screen to fill in

    @property
    def title(self) -> str:
        raise NotImplementedError

    def controls(self) -> dict[str, Control]:
        """By name, in the order of the Tab key."""
        raise NotImplementedError

    def scenery(self) -> list[Piece]:
        """All that is not a control."""
        raise NotImplementedError

    def paint_board(self, brush: Brush, is_blank: bool) -> list[Box]:
        return []

    def collect(self) -> None:
        """Takes in whatever its own background has finished."""

    def wheel(self, across: float, down: float, zooms: bool) -> None:
        pass

    def type_in(self, typed: str) -> None:
        pass

    # What they share

    def pieces(self) -> list[Piece]:
        pieces = self.scenery()
        for name, (box, _, paint, details) in self.controls().items():
            is_hovered = name == self._hovered
            touch = Touch(name == self.focus, is_hovered, is_hovered and name == self._pressed)
            pieces.append(Piece(box, paint, (touch, *details)))
        return pieces

    def point(self, at: Point) -> None:
        self._hovered = next((name for name, c in self.controls().items() if c.box.holds(at)), None)

    def press(self, button: Button, shift: bool) -> None:
        if button is Button.LEFT:
            self._pressed = self._hovered

    def release(self, button: Button) -> None:
        if button is Button.LEFT:
            name, self._pressed = self._pressed, None
            if name and name == self._hovered:
                self.click(name)

    def click(self, name: str) -> None:
        self.focus = name
        self.activate(name)

    def activate(self, name: str) -> None:
        if chosen := self.controls().get(name):
            chosen.act()

    def let_go(self) -> None:
        """Forgets held buttons."""
        self._pressed = self._hovered = None

    def key(self, name: str, shift: bool) -> None:
        """Tab, the arrows, Enter and Space work here however the game's keys are bound."""
        command = self.app.settings.command(name)
        if name == "tab":
            self.tab(list(self.controls()), shift)
        elif direction := DIRECTIONS.get(name) or DIRECTIONS.get(command or ""):
            self._step(direction)
        elif self.focus and (name in ("enter", "space") or command is Command.OPEN):
            self.activate(self.focus)
        elif name == "escape":
            self.app.go_back()
        elif command:
            self.app.obey(command)

    def tab(self, order: list[str | None] | list[str], backwards: bool) -> None:
        place = next((at for at, name in enumerate(order) if name == self.focus), 0)
        self.focus = order[(place + (-1 if backwards else 1)) % len(order)]

    def _step(self, direction: Point) -> None:
        """Moves the focus along its row, or to the nearest control of the next row."""
        boxes = {name: each.box for name, each in self.controls().items()}
        here = boxes.get(self.focus or "") or next(iter(boxes.values()))
        ahead = []
        for name, box in boxes.items():
            dx, dy = box.centre[0] - here.centre[0], box.y - here.y
            if dy * direction[1] > 0 or (dy == 0 and dx * direction[0] > 0):
                ahead.append((abs(dy), abs(dx), name))
        if ahead:
            self.focus = min(ahead)[2]
