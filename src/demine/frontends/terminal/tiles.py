"""How one cell looks."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from demine.engine.face import CLOSED, FLAG, HIT, MINE, SYMBOLS, WRONG_FLAG, is_open
from demine.frontends.terminal.ink import Ink, paint
from demine.session.marks import Mark
from demine.session.theme import DARK, LIGHT, Colour, mix, odds_colour

_NUMBER_COLOURS = ("cyan", "green", "red", "magenta", "yellow", "cyan", "magenta", "red")
_MARK_COLOURS = {
    Mark.SAFE: "green",
    Mark.MINE: "red",
    Mark.GUESS: "yellow",
    Mark.CLUE: "yellow",
    Mark.INVOLVED: "yellow",
}


class Look(NamedTuple):
    face: int
    mark: Mark = Mark.NONE
    percent: int | None = None
    text: str = ""
    """Shown instead of the face's own symbol."""


@lru_cache(maxsize=4096)
def tile(ink: Ink, look: Look, width: int, is_odd: bool, has_cursor: bool) -> Segment:
    """Odd cells are a shade apart, as on a chessboard, which keeps neighbours distinct."""
    text = look.text or _symbol(ink, look)
    text = f" {text:<2}" if width > 2 else f"{text:<2}"
    if ink.has_shades:
        return Segment(text, _shaded(ink, look, is_odd, has_cursor))
    return Segment(text, _plain(ink, look, is_odd) + Style(reverse=has_cursor))


def _symbol(ink: Ink, look: Look) -> str:
    face, mark = look.face, look.mark
    if face == CLOSED:
        if mark is Mark.PRESSED:
            return " " if ink.has_shades else "_"
        if mark is Mark.SAFE or look.percent == 0:
            return ink.glyph("✓", "ok")
        if mark is Mark.MINE or look.percent == 100:
            return "!"
        if look.percent is not None:
            return f"{look.percent:02}"
        if mark in (Mark.GUESS, Mark.INVOLVED):
            return "?" if mark is Mark.GUESS else ink.glyph("•", "o")
        return ink.glyph("·", ".") if ink.has_shades else ink.glyph("■", "#")
    if face == WRONG_FLAG or (face == FLAG and mark is Mark.SAFE):
        return ink.glyph("✗", "X")
    if face == 0:
        return " " if ink.has_shades else ink.glyph("·", ".")
    return {FLAG: ink.glyph("⚑", "F"), MINE: ink.glyph("✱", "*")}.get(face, chr(SYMBOLS[face]))


def _colours(ink: Ink, look: Look, is_odd: bool) -> tuple[Colour, Colour]:
    theme, face, mark = ink.theme, look.face, look.mark
    if face == HIT:
        return theme.on_accent, theme.danger
    if mark in (Mark.SAFE, Mark.GUESS, Mark.CLUE):
        return theme.on_accent, theme.accent if mark is Mark.SAFE else theme.gold
    if is_open(face) or face in (MINE, WRONG_FLAG) or mark is Mark.PRESSED:
        others = {MINE: theme.text, WRONG_FLAG: theme.gold}
        is_number = 0 < face < CLOSED
        return theme.numbers[face - 1] if is_number else others.get(face, theme.text), theme.opened
    if look.percent in (0, 100):
        return theme.on_accent, odds_colour(theme, look.percent or 0)
    paper = theme.closed if look.percent is None else odds_colour(theme, look.percent)
    if is_odd:
        paper = mix(paper, theme.ground, 0.22 if look.percent is None else 0.45)
    if mark is Mark.MINE:
        return theme.on_accent, theme.danger
    if face == FLAG or mark is Mark.INVOLVED:
        return theme.flag if face == FLAG else theme.gold, paper
    return mix(paper, theme.faint, 0.2) if look.percent is None else theme.text, paper


def _shaded(ink: Ink, look: Look, is_odd: bool, has_cursor: bool) -> Style:
    theme = ink.theme
    pen, paper = _colours(ink, look, is_odd)
    if has_cursor and look.mark is not Mark.PRESSED:
        if look.face == HIT or look.mark in (Mark.SAFE, Mark.GUESS):
            return paint(pen, mix(paper, theme.text, 0.3), bold=True)
        # The other theme's numbers are the ones that read on this paper.
        other = LIGHT if ink.is_dark else DARK
        pen = other.numbers[look.face - 1] if 0 < look.face < CLOSED else other.text
        return paint(other.flag if look.face == FLAG else pen, theme.text, bold=True)
    return paint(pen, paper, bold=look.percent is None)


def _plain(ink: Ink, look: Look, is_odd: bool) -> Style:
    face = look.face
    if colour := _MARK_COLOURS.get(look.mark):
        return ink.named(colour, "bold underline")
    if look.percent in (0, 100):
        return ink.named("red" if look.percent else "green", "bold")
    if look.percent is not None:
        return ink.text + Style(underline=True, bold=is_odd)
    if 0 < face < CLOSED:
        return ink.named(_NUMBER_COLOURS[face - 1], "bold" if ink.is_dark else "")
    return ink.danger if face > CLOSED else ink.text
