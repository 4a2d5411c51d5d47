"""RMV 1 and 2, the replays of Viennasweeper: a table of section sizes, then the sections."""

from demine.formats.binary import Cursor
from demine.formats.events import (
    BUTTON_CODES,
    CELL_PIXELS,
    MAX_EVENTS,
    TOO_MANY_EVENTS,
    Event,
    Kind,
    Replay,
    player_name,
)

_SIGNATURE = b"*rmv"
# Each section, with the bytes that its size takes in the header of versions 1 and 2.
_SECTIONS = {
    "the result": (2, 0),
    "the program's name": (2, 2),
    "the player": (2, 2),
    "the board": (2, 2),
    "the early flags": (2, 2),
    "the properties": (2, 2),
    "the extensions": (0, 2),
    "the events": (4, 4),
    "the checksum": (2, 2),
}
_TIMESTAMP, _SHORT_MOVE = 0, 28
_BOARD_EVENTS = {*range(9, 15), *range(18, 28)}
_ENDINGS = range(15, 18)
# Version 1 measures from the corner of the window, not of the board.
_WINDOW_LEFT, _WINDOW_TOP = 12, 56


def recognises(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def read(data: bytes) -> Replay:
    cursor = Cursor(data, "RMV")
    if cursor.take(len(_SIGNATURE), "the header") != _SIGNATURE:
        raise cursor.error("the file does not start with *rmv", 0)
    version = cursor.number(2, "the header")
    if version not in (1, 2):
        raise cursor.error(f"version {version} is not supported, only 1 and 2", cursor.at - 2)
    cursor.take(4 if version == 1 else 6, "the header")
    sizes = {
        name: cursor.number(width[version - 1], "the header") for name, width in _SECTIONS.items()
    }
    starts, sections = {}, {}
    for name, length in sizes.items():
        starts[name] = cursor.at
        sections[name] = cursor.take(length, name)

    cursor.at = starts["the player"]
    has_name = cursor.number(2, "the player") > 0
    raw_name = cursor.take(cursor.number(1, "the player"), "the player") if has_name else b""

    cursor.at = starts["the board"]
    cols, rows = cursor.take(6, "the board")[-2:]
    layout = cursor.mine_list(cursor.size(rows, cols, cursor.number(2, "the board")))

    flags = []
    if sizes["the early flags"]:
        cursor.at = starts["the early flags"]
        flags = cursor.cells(layout.grid, cursor.number(2, "the early flags"), "the early flags")

    properties = dict(enumerate(sections["the properties"]))
    pixels = properties.get(6, CELL_PIXELS) if version == 2 else CELL_PIXELS
    if pixels == 0:
        raise cursor.error("the cells are 0 pixels wide", starts["the properties"] + 6)

    cursor.at = starts["the events"]
    events = [Event(0, Kind.EARLY_FLAG, cell) for cell in flags]
    events += _read_events(cursor, version, pixels)
    has_marks, mode = bool(properties.get(0)), properties.get(2, 0)
    return Replay(f"RMV {version}", layout, events, player_name(raw_name), has_marks, mode)


def _read_events(cursor: Cursor, version: int, pixels: int) -> list[Event]:
    what = "the events"
    events = []
    ms = x = y = 0
    for _ in range(MAX_EVENTS + 1):
        code = cursor.number(1, what)
        if code in BUTTON_CODES:
            ms = cursor.number(4, what) >> 8  # The last byte says which buttons are held.
            x, y = cursor.number(2, what, signed=True), cursor.number(2, what, signed=True)
            if version == 1:
                x, y = x - _WINDOW_LEFT, y - _WINDOW_TOP
            events.append(Event(ms, BUTTON_CODES[code], (y // pixels, x // pixels)))
        elif code == _SHORT_MOVE and version == 2:
            # Every click states its own place, so only the time matters.
            ms += cursor.take(2, what)[0]
            events.append(Event(ms, Kind.MOVE, (y // pixels, x // pixels)))
        elif code in _BOARD_EVENTS:
            cursor.take(2, what)
        elif code == _TIMESTAMP and version == 1:
            cursor.take(4, what)
        elif code in _ENDINGS:
            return events
        else:
            raise cursor.error(f"{code} is no event", cursor.at - 1)
    raise cursor.error(TOO_MANY_EVENTS)
