"""The picture of one cell."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from demine.engine.face import CLOSED, FLAG, HIT, MINE, WRONG_FLAG, is_open
from demine.frontends.desktop import art, text
from demine.frontends.desktop.geometry import Box
from demine.session.marks import Mark
from demine.session.theme import Colour, Theme, mix, odds_colour

_SMALLEST_WITH_FIGURES = 16


class Look(NamedTuple):
    """What a cell shows beside its face."""

    mark: Mark = Mark.NONE
    has_cursor: bool = False
    percent: int | None = None


PLAIN = Look()


def _fill(theme: Theme, face: int, look: Look) -> Colour:
    if face == HIT:
        return theme.danger
    if look.mark is Mark.CLUE:
        return mix(theme.opened, theme.gold, 0.12)
    if is_open(face) or face in (MINE, WRONG_FLAG) or look.mark is Mark.PRESSED:
        return theme.opened
    if look.mark is Mark.SAFE:
        return theme.accent
    if look.mark is Mark.GUESS:
        return theme.gold
    if look.percent is not None and face == CLOSED:
        return odds_colour(theme, look.percent)
    return theme.closed


@lru_cache(maxsize=1024)
def tile(side: int, theme: Theme, face: int, look: Look = PLAIN) -> Surface:
    if look.mark in (Mark.SAFE, Mark.MINE):
        # The hint's tick and mine say the same as 0 and 100.
        look = look._replace(percent=None)
    pen, fill = art.Pen(side, theme.ground), _fill(theme, face, look)
    # Whole pixels keep the edges crisp.
    pixel = 100 / side
    gap = max(1, round(side / 16))
    near, far = gap // 2 * pixel, 100 - (gap - gap // 2) * pixel
    rings = {Mark.CLUE: theme.gold, Mark.MINE: theme.danger}
    if ring := theme.text if look.has_cursor else rings.get(look.mark):
        pen.box(ring, (near, near), (far, far), 16)
        edge = max(1, round(side / 16)) * pixel
        pen.box(fill, (near + edge, near + edge), (far - edge, far - edge), 16 - edge)
    else:
        pen.box(fill, (near, near), (far, far), 16)
    pen.shrink(0.62)
    has_figure = look.percent is not None and face == CLOSED and look.mark is not Mark.PRESSED
    if not has_figure:
        _draw_symbol(pen, theme, face, look.mark, fill)
    elif side < _SMALLEST_WITH_FIGURES and look.percent == 0:
        art.tick(pen, theme.on_accent)
    elif side < _SMALLEST_WITH_FIGURES and look.percent == 100:
        art.mine(pen, theme.on_accent, fill)

    image, inside = pen.finish(), Box(0, 0, side - gap % 2, side - gap % 2)
    ink = theme.on_accent if fill in (theme.accent, theme.danger, theme.gold) else theme.text
    if 0 < face < CLOSED:
        text.write(image, str(face), inside, side * 0.66, theme.numbers[face - 1])
    elif has_figure and side >= _SMALLEST_WITH_FIGURES:
        text.write(image, str(look.percent), inside, side * 0.42, ink)
    elif face == CLOSED and look.mark is Mark.GUESS:
        text.write(image, "?", inside, side * 0.62, ink)
    return image


def _draw_symbol(pen: art.Pen, theme: Theme, face: int, mark: Mark, fill: Colour) -> None:
    if face == WRONG_FLAG or (face == FLAG and mark is Mark.SAFE):
        is_hinted = face == FLAG
        ghost = mix(fill, theme.on_accent, 0.55) if is_hinted else theme.faint
        art.flag(pen, ghost, ghost)
        art.cross(pen, theme.on_accent if is_hinted else theme.danger)
    elif face == FLAG and mark is Mark.GUESS:
        art.flag(pen, theme.on_accent, theme.on_accent)
    elif face == FLAG:
        art.flag(pen, theme.flag, theme.text)
    elif face in (MINE, HIT):
        art.mine(pen, theme.on_accent if face == HIT else theme.text, fill)
    elif mark is Mark.SAFE:
        art.tick(pen, theme.on_accent)
    elif mark is Mark.MINE:
        pen.shrink(0.85)
        art.mine(pen, theme.danger, fill)
    elif mark is Mark.INVOLVED:
        pen.disc(theme.gold, (50, 50), 19)
