"""Printed text that suits where it goes: a terminal, a pipe, or a stream that knows only ASCII."""

import shutil
import sys
import textwrap

from demine.frontends.line.console import wants_colour
from demine.frontends.line.drawing import BOLD, Paint, coloured

_NARROWEST = 30


class Page:
    def __init__(self) -> None:
        self.paint: Paint = coloured if wants_colour() else lambda text, _: text
        # A pipe gets each sentence on one line, where it can be searched for.
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
        self.width = max(columns, _NARROWEST)
        self.is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")

    def say(self, text: str, style: str = "", indent: int = 0) -> None:
        for line in textwrap.wrap(text, self.width - indent, break_on_hyphens=False):
            print(" " * indent + self.paint(line, style))

    def heading(self, text: str) -> None:
        print()
        self.say(text, BOLD)
