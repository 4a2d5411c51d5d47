"""All but the board is a list of pieces, and a frame redraws only those that differ."""

from collections.abc import Callable, Hashable, Iterable
from typing import Concatenate, NamedTuple, ParamSpec

from pygame import Surface

from demine.frontends.desktop import art, text
from demine.frontends.desktop.geometry import Box
from demine.session.theme import Colour, Theme

P = ParamSpec("P")


class Brush(NamedTuple):
    """Paints in a theme, with sizes in units."""

    surface: Surface
    theme: Theme
    scale: float

    def card(self, box: Box, colour: Colour, radius: float = 10) -> None:
        art.round_box(self.surface, colour, box, radius * self.scale)

    def write(
        self, box: Box, words: str, size: float, colour: Colour, align: text.Align = "centre"
    ) -> None:
        text.write(self.surface, words, box, size * self.scale, colour, align)

    def icon(self, box: Box, name: str, size: float, ground: Colour) -> None:
        image = art.icon(name, round(size * self.scale), self.theme, ground)
        self.surface.blit(image, image.get_rect(center=box.centre))

    def inset(self, box: Box, dx: float, dy: float) -> Box:
        return box.inset(dx * self.scale, dy * self.scale)

    def cut_left(self, box: Box, width: float) -> tuple[Box, Box]:
        """A box in two. A negative width is measured from the right."""
        w = round(width * self.scale) % box.w
        return box._replace(w=w), box._replace(x=box.x + w, w=box.w - w)

    def cut_top(self, box: Box, height: float) -> tuple[Box, Box]:
        h = round(height * self.scale)
        return box._replace(h=h), box._replace(y=box.y + h, h=box.h - h)


class Piece(NamedTuple):
    """Equal pieces look the same. The pieces of a screen never overlap."""

    box: Box
    paint: Callable[..., None]
    details: tuple[Hashable, ...]


def piece(
    paint: Callable[Concatenate[Brush, Box, P], None], box: Box, *details: P.args, **_: P.kwargs
) -> Piece:
    return Piece(box, paint, details)


def repaint(brush: Brush, before: Iterable[Piece], now: Iterable[Piece]) -> list[Box]:
    """Turns one list of pieces into another on the surface, and returns what it touched."""
    old, new = set(before), set(now)
    touched = list({box for box, _, _ in old ^ new})
    for box in touched:
        brush.surface.fill(brush.theme.ground, box)
    for box, paint, details in new - old:
        brush.surface.set_clip(box)
        paint(brush, box, *details)
    brush.surface.set_clip(None)
    return touched
