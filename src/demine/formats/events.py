"""What every replay format holds: a layout, and what the mouse did."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.rules import CLASSIC, Rules

MAX_EVENTS = 500_000
TOO_MANY_EVENTS = f"more than the limit of {MAX_EVENTS:,} events"
CELL_PIXELS = 16
"""A cell's side, where a file states no other."""

_MAX_NAME = 100
_HIGH_RUN = re.compile(rb"[\x80-\xff]{3}")
_COMMON_HANZI_LEADS = range(0xB0, 0xD8)


class Kind(Enum):
    MOVE = auto()
    LEFT_DOWN = auto()
    LEFT_UP = auto()
    RIGHT_DOWN = auto()
    RIGHT_UP = auto()
    MIDDLE_DOWN = auto()
    MIDDLE_UP = auto()
    SHIFT_LEFT_DOWN = auto()
    BOTH_DOWN = auto()
    """The second of left and right goes down."""
    LEFT_CHANGES = auto()
    RIGHT_CHANGES = auto()
    MIDDLE_CHANGES = auto()
    EARLY_FLAG = auto()
    """A flag that was planted before the recording began."""
    TOGGLE_MARKS = auto()


# EVF and RMV number these alike.
BUTTON_CODES = {
    1: Kind.MOVE,
    2: Kind.LEFT_DOWN,
    3: Kind.LEFT_UP,
    4: Kind.RIGHT_DOWN,
    5: Kind.RIGHT_UP,
    6: Kind.MIDDLE_DOWN,
    7: Kind.MIDDLE_UP,
}
KNOWN_LAYOUT_MODE = 1
RECURSIVE_MODES = range(11, 14)


class Event(NamedTuple):
    ms: int
    kind: Kind
    cell: Cell
    """Under the pointer, which may be off the board."""


@dataclass(frozen=True)
class Replay:
    format: str
    layout: Layout
    events: Sequence[Event]
    player: str | None = None
    has_marks: bool | None = False
    """Whether a right click on a flag leaves a question mark; None if the file cannot tell."""
    mode: int = 0
    """As EVF and RMV number the ways to play."""
    rules: Rules = CLASSIC


def centre(cell: Cell) -> tuple[int, int]:
    """The x and y of a cell's middle."""
    return cell[1] * CELL_PIXELS + CELL_PIXELS // 2, cell[0] * CELL_PIXELS + CELL_PIXELS // 2


def player_name(raw: bytes) -> str | None:
    """A name in an unstated encoding, as one line that is safe to show."""
    text = raw[: 4 * _MAX_NAME].decode(_likely_encoding(raw), errors="replace")
    # Joiners stay, since several scripts need them.
    kept = (char for char in " ".join(text.split()) if char.isprintable() or char in "\u200c\u200d")
    return "".join(kept)[:_MAX_NAME].strip() or None


def _likely_encoding(raw: bytes) -> str:
    if _fits(raw, "utf-8"):
        return "utf-8"
    # Western names have few accents in a row.
    if not _HIGH_RUN.search(raw):
        return "cp1252"
    leads = [pair[0] for pair in re.findall(rb"(?s)[\x81-\xfe].", raw[: 4 * _MAX_NAME])]
    is_chinese = 2 * sum(lead in _COMMON_HANZI_LEADS for lead in leads) > len(leads)
    return "gbk" if is_chinese and _fits(raw, "gbk") else "cp1251"


def _fits(raw: bytes, encoding: str) -> bool:
    try:
        raw.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
