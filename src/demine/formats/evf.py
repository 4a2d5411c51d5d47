"""EVF, the replays of Metasweeper. Versions 3 and 4 are read, and 4 is written."""

import re
import struct
from dataclasses import replace

from demine.engine.errors import BoardError, FormatError
from demine.engine.layout import Layout
from demine.engine.measures import measures
from demine.engine.move import Action, Status
from demine.engine.record import Record
from demine.engine.rules import CLASSIC
from demine.engine.size import Size
from demine.formats.binary import Cursor, check_sides, pack_mines, unpack_mines
from demine.formats.events import (
    BUTTON_CODES,
    CELL_PIXELS,
    KNOWN_LAYOUT_MODE,
    MAX_EVENTS,
    TOO_MANY_EVENTS,
    Event,
    Kind,
    Replay,
    centre,
    player_name,
)
from demine.formats.playback import events_of

_HEADER = struct.Struct(">BBBBBHBHH")
_WON, _NO_FLAGS, _CONVERTED = 0x80, 0x10, 0x08
_MARKS_OFF = 0x80
_KINDS = BUTTON_CODES | {
    8: Kind.EARLY_FLAG,
    9: Kind.BOTH_DOWN,
    10: Kind.LEFT_CHANGES,
    11: Kind.RIGHT_CHANGES,
    12: Kind.MIDDLE_CHANGES,
}
_CODES = {kind: code for code, kind in _KINDS.items()}

_V3_EVENT = struct.Struct(">IHH")
_V3_NO_EVENT = re.compile(rb"[^\x01-\x0c]")
_V3_CHECKSUM_BYTES = {0: 32, 255: 0}

_STEP = struct.Struct(">Bhh")
_END, _TEXT_METRIC, _GAP = 0, 201, 255
# The events that are skipped, with the bytes that follow their time.
_OTHER_EVENTS = (
    dict.fromkeys(range(81, 100), 0) | dict.fromkeys(range(100, 200), 2) | {200: 10, 201: 2}
)
_MAX_STEP_MS, _MAX_GAP_MS, _MAX_MS = 0xFF, 0xFFFF, 0xFFFF_FFFF


def recognises(data: bytes) -> bool:
    """There is no signature: only a version, and bits that have no meaning and so are 0."""
    return len(data) >= _HEADER.size and data[0] in (3, 4) and not (data[1] & 7 or data[2] & 15)


def read(data: bytes) -> Replay:
    cursor = Cursor(data, "EVF")
    header = _HEADER.unpack(cursor.take(_HEADER.size, "the header"))
    version, summary, settings, rows, cols, mines, pixels, mode, _ = header
    if version not in (3, 4):
        raise cursor.error(f"version {version} is not supported, only 3 and 4", 0)
    size = cursor.size(rows, cols, mines)
    if pixels == 0:
        raise cursor.error("the cells are 0 pixels wide", 7)
    name = _read_v3_names(cursor) if version == 3 else _read_v4_names(cursor, summary)
    layout = _read_layout(cursor, size)
    events = (_read_v3_events if version == 3 else _read_v4_events)(cursor, pixels)
    # Metasweeper leaves this bit clear in games that have no question marks.
    has_marks = False if settings & _MARKS_OFF else None
    return Replay(f"EVF {version}", layout, events, player_name(name), has_marks, mode)


def _read_v3_names(cursor: Cursor) -> bytes:
    cursor.take(3, "the header")
    _software, player, *_ = [cursor.string("the names") for _ in range(8)]
    return player


def _read_v4_names(cursor: Cursor, summary: int) -> bytes:
    cursor.take(22, "the header")
    count = 6 if summary & _CONVERTED else 4
    *_, player, _competition, _id = [cursor.string("the names") for _ in range(count)]
    cursor.take(cursor.number(2, "the device's id"), "the device's id")
    return player


def _read_layout(cursor: Cursor, size: Size) -> Layout:
    start = cursor.at
    try:
        layout = unpack_mines(size.grid, cursor.take(-(-size.grid.area // 8), "the mines"))
    except BoardError as fault:
        raise cursor.error(str(fault), start) from None
    if layout.mines != size.mines:
        raise cursor.error(f"{layout.mines} mines, not the {size.mines} stated", start)
    return layout


def _read_v3_events(cursor: Cursor, pixels: int) -> list[Event]:
    last = _V3_NO_EVENT.search(cursor.data[cursor.at :: _V3_EVENT.size])
    if last is None:
        raise cursor.cut_short("the events")
    if last.start() > MAX_EVENTS:
        raise cursor.error(TOO_MANY_EVENTS)
    packed = cursor.take(last.start() * _V3_EVENT.size, "the events")
    code = cursor.number(1, "the events")
    if code not in _V3_CHECKSUM_BYTES:
        raise cursor.error(f"{code} is no event", cursor.at - 1)
    cursor.take(_V3_CHECKSUM_BYTES[code], "the checksum")
    return [
        Event(code_and_ms & 0xFFFFFF, _KINDS[code_and_ms >> 24], (y // pixels, x // pixels))
        for code_and_ms, x, y in _V3_EVENT.iter_unpack(packed)
    ]


def _read_v4_events(cursor: Cursor, pixels: int) -> list[Event]:
    for _ in range(cursor.number(2, "the metrics' names")):
        cursor.string("the metrics' names")
    what = "the events"
    events = []
    ms = x = y = 0
    for _ in range(MAX_EVENTS + 1):
        code = cursor.take(1, what)[0]
        if code in _KINDS:
            step, right, down = _STEP.unpack(cursor.take(_STEP.size, what))
            ms, x, y = ms + step, x + right, y + down
            events.append(Event(ms, _KINDS[code], (y // pixels, x // pixels)))
        elif code == _GAP:
            ms += cursor.number(2, what)
        elif code in _OTHER_EVENTS:
            ms += cursor.take(1 + _OTHER_EVENTS[code], what)[0]
            if code == _TEXT_METRIC:
                cursor.string(what)
        elif code == _END:
            cursor.take(cursor.number(2, "the checksum"), "the checksum")
            return events
        else:
            raise cursor.error(f"{code} is no event", cursor.at - 1)
    raise cursor.error(TOO_MANY_EVENTS)


def write(record: Record) -> bytes:
    layout, game, events = record.layout, record.game(), events_of(record)
    check_sides(layout.grid, "EVF", ".rawvf")
    classic = replace(record, rules=CLASSIC).game()
    if (classic.status, classic.position) != (game.status, game.position):
        raise FormatError(
            f"EVF knows only the classic rules, by which this {record.rules.name} game would go"
            " differently: use .rawvf"
        )
    if events[-1].ms > _MAX_MS:
        raise FormatError("EVF holds at most 49 days of play: use .rawvf")
    summary = _WON if game.status is Status.WON else 0
    if all(move.action is not Action.FLAG for move in record.moves):
        summary |= _NO_FLAGS
    mode = 0 if record.is_start_safe else KNOWN_LAYOUT_MODE
    size = layout.rows, layout.cols, layout.mines
    name = (record.player or "").replace("\0", "").encode(errors="replace")
    parts = [
        _HEADER.pack(4, summary, _MARKS_OFF, *size, CELL_PIXELS, mode, measures(layout).bbbv),
        events[-1].ms.to_bytes(4),
        b"XX" + bytes(16),  # No country, and no dates.
        b"demine\0" + name + b"\0",
        bytes(4),  # No competition, player's id or device's id.
        pack_mines(layout),
        bytes(2),  # No metrics.
        *_packed(events),
        bytes(3),  # The end, and no checksum.
    ]
    return b"".join(parts)


def _packed(events: list[Event]) -> list[bytes]:
    packed = []
    ms = last_x = last_y = 0
    for event in events:
        while event.ms - ms > _MAX_STEP_MS:
            gap = min(event.ms - ms, _MAX_GAP_MS)
            packed.append(bytes([_GAP]) + gap.to_bytes(2))
            ms += gap
        step, (x, y) = max(0, event.ms - ms), centre(event.cell)
        packed.append(bytes([_CODES[event.kind]]) + _STEP.pack(step, x - last_x, y - last_y))
        ms, last_x, last_y = ms + step, x, y
    if len(packed) > MAX_EVENTS:
        raise FormatError(f"this game needs {TOO_MANY_EVENTS}")
    return packed
