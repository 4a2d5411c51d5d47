"""AVF, the replays of Minesweeper Arbiter.

A version byte, four others, the level, a custom board's size, the mines, some filler, a summary
in brackets, more filler, events of eight bytes, a checksum, and lines of text.
"""

import re
import struct

from demine.engine.size import PRESETS, Size
from demine.formats.binary import Cursor
from demine.formats.events import (
    CELL_PIXELS,
    MAX_EVENTS,
    TOO_MANY_EVENTS,
    Event,
    Kind,
    Replay,
    player_name,
)

_LEVELS = {3: PRESETS["mini"], 4: PRESETS["intermediate"], 5: PRESETS["expert"]}
_CUSTOM = 6
_KINDS = {
    1: Kind.MOVE,
    3: Kind.LEFT_DOWN,
    5: Kind.LEFT_UP,
    21: Kind.LEFT_UP,
    9: Kind.RIGHT_DOWN,
    17: Kind.RIGHT_UP,
    145: Kind.RIGHT_UP,
    33: Kind.MIDDLE_DOWN,
    65: Kind.MIDDLE_UP,
    193: Kind.MIDDLE_UP,
    11: Kind.SHIFT_LEFT_DOWN,
}
_EVENT = struct.Struct("8B")
_MARKS_ON = b"\x11"
_SUMMARY = re.compile(rb"(?s)(.).\[[0-9]\|[^\]]{0,200}B[0-9]{1,6}T[-0-9.,]{1,12}\]")
_SUMMARY_WITHIN = 1 << 18
_FILLER_WITHIN = 1024
_CHECKSUM_MARK, _CHECKSUM_BYTES = b"cs=", 17
_PROGRAM = b"Minesweeper Arbiter"
_NOTICE = b"Copyright \xa9 2005-2006 Dmitriy I. Sukhomlynov"


def recognises(data: bytes) -> bool:
    has_level = len(data) > 5 and (data[5] in _LEVELS or data[5] == _CUSTOM)
    return has_level and _SUMMARY.search(data, 0, _SUMMARY_WITHIN) is not None


def read(data: bytes) -> Replay:
    cursor = Cursor(data, "AVF")
    size = _read_size(cursor)
    mines_at = cursor.at
    cursor.take(2 * size.mines, "the mines")
    summary = _SUMMARY.search(data, cursor.at, _SUMMARY_WITHIN)
    if summary is None:
        raise cursor.error("the summary after the mines is cut short or damaged")
    if data.find(_CHECKSUM_MARK, summary.end()) < 0:
        raise cursor.cut_short("the events, or before the checksum")
    cursor.at = mines_at
    layout = cursor.mine_list(size, from_one=True)
    cursor.at = _first_event(cursor, summary.end(), size)
    events = _read_events(cursor)
    return Replay("AVF", layout, events, _read_player(cursor), summary[1] == _MARKS_ON)


def _read_size(cursor: Cursor) -> Size:
    level = cursor.take(6, "the header")[-1]
    if level == _CUSTOM:
        last_col, last_row = cursor.take(2, "the header")
        return cursor.size(last_row + 1, last_col + 1, cursor.number(2, "the header"))
    if level not in _LEVELS:
        raise cursor.error(f"{level} is no level", cursor.at - 1)
    return _LEVELS[level]


def _first_event(cursor: Cursor, start: int, size: Size) -> int:
    """The filler has no stated length: it ends at an event in the game's first second."""
    for at in range(start, min(start + _FILLER_WITHIN, len(cursor.data) - _EVENT.size)):
        code, x_high, second, _, hundredths, _, second_high, _ = _EVENT.unpack_from(cursor.data, at)
        is_on_board = x_high <= max(1, size.cols * CELL_PIXELS >> 8)
        if code in _KINDS and is_on_board and (second, second_high) == (1, 0) and hundredths < 100:
            return at
    raise cursor.error("no event follows the summary", start)


def _read_events(cursor: Cursor) -> list[Event]:
    events: list[Event] = []
    while len(events) <= MAX_EVENTS:
        fields = cursor.take(_EVENT.size, "the events")
        code, x_high, second, x, hundredths, y_high, second_high, y = fields
        # Arbiter's clock starts at 1, which leaves 0 to end the list.
        seconds = (second_high << 8 | second) - 1
        if seconds < 0:
            return events
        if code not in _KINDS:
            raise cursor.error(f"{code} is no event", cursor.at - _EVENT.size)
        cell = (y_high << 8 | y) // CELL_PIXELS, (x_high << 8 | x) // CELL_PIXELS
        events.append(Event(1000 * seconds + 10 * hundredths, _KINDS[code], cell))
    raise cursor.error(TOO_MANY_EVENTS)


def _read_player(cursor: Cursor) -> str | None:
    mark = cursor.data.find(_CHECKSUM_MARK, cursor.at)
    if mark < 0:
        raise cursor.cut_short("the checksum")
    cursor.at = mark + len(_CHECKSUM_MARK)
    cursor.take(_CHECKSUM_BYTES, "the checksum")
    lines = cursor.data[cursor.at :].split(b"\r", 16)
    lines = [line for line in lines if not line.startswith((b"RealTime:", b"Skin:"))]
    if len(lines) < 2 or _is_cut(b"".join(lines[1:])):
        raise cursor.cut_short("the closing text")
    return player_name(lines[0])


def _is_cut(program: bytes) -> bool:
    """Whether the last line stops within Arbiter's notice. Other programs end in their own way."""
    if not _PROGRAM.startswith(program[: len(_PROGRAM)]):
        return False
    notice = program[program.find(b"Copyright") :]
    return b"Copyright" not in program or (notice != _NOTICE and _NOTICE.startswith(notice))
