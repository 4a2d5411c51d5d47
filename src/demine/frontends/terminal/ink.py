"""What this terminal can show, and the styles that follow from it."""

import os
import sys
import unicodedata
from dataclasses import replace
from enum import Enum, auto

from rich.color import Color
from rich.style import Style

from demine.session.theme import DARK, LIGHT, Colour


class Depth(Enum):
    NONE = auto()
    SIXTEEN = auto()
    INDEXED = auto()
    TRUE = auto()


def colour_depth(color_system: str | None) -> Depth:
    """`color_system` is Rich's verdict, which takes every terminal to have some colour."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM", "").startswith(("vt", "dumb")):
        return Depth.NONE
    return {"truecolor": Depth.TRUE, "256": Depth.INDEXED}.get(color_system or "", Depth.SIXTEEN)


def has_unicode() -> bool:
    if os.name == "nt":
        return True
    term, ctype = os.environ.get("TERM", ""), os.environ.get("LC_CTYPE")
    # In the C locale Python turns on its UTF-8 mode, and sets LC_CTYPE itself.
    if sys.flags.utf8_mode and ctype in ("C.UTF-8", "C.utf8", "UTF-8"):
        ctype = None
    locale = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG", "")
    return "utf" in locale.lower() and not term.startswith(("linux", "vt", "dumb", "ansi"))


def to_ascii(text: str) -> str:
    """Accents go, and whatever else is not ASCII becomes a question mark."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "replace").decode()


def paint(ink: Colour, paper: Colour, bold: bool = False) -> Style:
    return Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*paper), bold=bold)


def _grey(colour: Colour) -> Colour:
    level = sum(colour) // 3
    return level, level, level


class Ink:
    def __init__(self, depth: Depth, is_unicode: bool, is_dark: bool) -> None:
        self.depth, self.is_unicode, self.is_dark = depth, is_unicode, is_dark
        self.has_shades = depth in (Depth.INDEXED, Depth.TRUE)
        """Whether a background alone can tell a closed cell from an open one."""
        theme = DARK if is_dark else LIGHT
        if depth is Depth.INDEXED:
            # The 256 colours have many greys, but no quiet blues.
            theme = replace(
                theme,
                ground=_grey(theme.ground),
                card=_grey(theme.card),
                closed=_grey(theme.closed),
                opened=_grey(theme.opened),
                faint=_grey(theme.faint),
            )
        self.theme = theme
        if self.has_shades:
            self.text = paint(theme.text, theme.ground)
            self.faint = paint(theme.faint, theme.ground)
            self.accent = paint(theme.accent, theme.ground, bold=True)
            self.danger = paint(theme.danger, theme.ground, bold=True)
            self.gold = paint(theme.gold, theme.ground, bold=True)
            self.chosen = paint(theme.on_accent, theme.accent, bold=True)
            self.bar = paint(theme.faint, theme.card)
            self.key = paint(theme.accent, theme.card, bold=True)
        else:
            self.text = self.faint = self.bar = self.named("white" if is_dark else "black")
            self.accent = self.key = self.named("cyan" if is_dark else "blue", "bold")
            self.danger = self.named("red", "bold")
            self.gold = self.named("yellow" if is_dark else "magenta", "bold")
            self.chosen = self.accent + Style(reverse=True)
        self.strong = self.text + Style(bold=True)

    def named(self, colour: str, effects: str = "") -> Style:
        """One of the terminal's own colours, or with none of those the effects alone."""
        if self.depth is Depth.NONE:
            return Style.parse(effects or "none")
        return Style.parse(f"{effects} {colour} on {'black' if self.is_dark else 'bright_white'}")

    def glyph(self, fancy: str, plain: str) -> str:
        return fancy if self.is_unicode else plain
