"""RAWVF, a replay as text: header lines, the board, then a line for each event.

It is read as bytes, since the player's name may be in any encoding.
"""

import re

from demine.engine.errors import BoardError, FormatError
from demine.engine.layout import Layout
from demine.engine.measures import measures
from demine.engine.record import Record
from demine.engine.rules import CLASSIC, RULES
from demine.engine.size import PRESETS, Size
from demine.formats.events import (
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
from demine.formats.files import MAX_BYTES, MAX_MEBIBYTES
from demine.formats.playback import events_of

_KINDS = {
    b"mv": Kind.MOVE,
    b"lc": Kind.LEFT_DOWN,
    b"lr": Kind.LEFT_UP,
    b"rc": Kind.RIGHT_DOWN,
    b"rr": Kind.RIGHT_UP,
    b"mc": Kind.MIDDLE_DOWN,
    b"mr": Kind.MIDDLE_UP,
    b"sc": Kind.SHIFT_LEFT_DOWN,
    b"mt": Kind.TOGGLE_MARKS,
}
_CODES = {kind: code.decode() for code, kind in _KINDS.items()}
_SKIPPED = (b"start", b"won", b"boom", b"blast", b"lost", b"nonstandard", b"sx", b"sy")
_LEVELS = {
    PRESETS["mini"]: "Beginner",
    PRESETS["intermediate"]: "Intermediate",
    PRESETS["expert"]: "Expert",
}
_SIGN = re.compile(rb"(?i)[\r\n][ \t]{0,80}(?:rawvf_version:|events:|board:\s{1,80}\**0[0*]*\s)")
_SIGN_WITHIN = 1 << 14
_TIMED = re.compile(rb"(-?)([0-9]{1,9})(?:[.,]([0-9]{1,20}))?\s+([a-z]+)")
_PLACE = re.compile(rb"\s*(?:-?[0-9]+\s+-?[0-9]+\s*)?\(\s*(-?[0-9]{1,10})\s+(-?[0-9]{1,10})\s*\)")
_TO_MASK = bytes.maketrans(b"0*", b"\0\1")
_MAX_LINES = MAX_EVENTS + 2000

_Header = dict[bytes, tuple[int, bytes]]
"""Each key's line number and value."""


def recognises(data: bytes) -> bool:
    return _SIGN.search(b"\n" + data[:_SIGN_WITHIN]) is not None


def read(data: bytes) -> Replay:
    line_ends = data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")
    if line_ends > _MAX_LINES:
        raise _error(_MAX_LINES, TOO_MANY_EVENTS)
    _check_last_line(data, line_ends + 1)
    lines = [(at, kept) for at, line in enumerate(data.splitlines(), 1) if (kept := line.strip())]
    header: _Header = {}
    for number, line in lines:
        key, _, value = line.partition(b":")
        header[key.strip().lower()] = number, value.strip()
        if b"board" in header:
            break
    else:
        raise _error(line_ends + 1, "the file ends before its Board: line")
    lines = [line for line in lines if line[0] > header[b"board"][0]]
    layout = _read_layout(header, lines)
    lines = lines[layout.rows :]
    pixels = _number(header, "SquareSize") if b"squaresize" in header else CELL_PIXELS
    events = [event for line in lines if (event := _read_event(*line, pixels or CELL_PIXELS))]
    if len(events) > MAX_EVENTS:
        raise _error(lines[-1][0], TOO_MANY_EVENTS)
    if not events and not (lines and lines[0][1].lower() == b"events:"):
        raise _error(line_ends + 1, "the file ends before its events")
    values = {key: value for key, (_, value) in header.items()}
    marks = values.get(b"marks", values.get(b"questionmarks", b""))
    return Replay(
        "RAWVF",
        layout,
        events,
        player_name(values.get(b"player", b"")),
        has_marks=marks.lower() in (b"on", b"1", b"true", b"yes"),
        mode=KNOWN_LAYOUT_MODE if values.get(b"mode", b"").lower() == b"upk" else 0,
        rules=RULES.get(values.get(b"deminerules", b"").decode("latin-1").lower(), CLASSIC),
    )


def _error(line: int, cause: str) -> FormatError:
    return FormatError(f"RAWVF, line {line}: {cause}")


def _check_last_line(data: bytes, number: int) -> None:
    """A timed line without its line end must be a whole event."""
    line = data[max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 :].strip().lower()
    if not re.match(rb"[-0-9]", line):
        return
    timed = _TIMED.match(line)
    is_whole = timed and (timed[4] in (*_SKIPPED, b"mt") or _PLACE.match(line, timed.end()))
    if not is_whole or line.count(b"(") != line.count(b")"):
        raise _error(number, "the file is cut short in this line")


def _number(header: _Header, key: str) -> int:
    if (entry := header.get(key.lower().encode())) is None:
        raise _error(header[b"board"][0], f"no {key}: line comes before the board")
    if not re.fullmatch(rb"[0-9]{1,9}", entry[1]):
        raise _error(entry[0], f"{key} is not a whole number of up to 9 digits")
    return int(entry[1])


def _read_layout(header: _Header, lines: list[tuple[int, bytes]]) -> Layout:
    number = header[b"board"][0]
    try:
        size = Size(*(_number(header, key) for key in ("Height", "Width", "Mines")))
    except BoardError as fault:
        raise _error(number, str(fault)) from None
    rows = lines[: size.rows]
    for number, row in rows:
        if len(row) != size.cols or row.strip(b"0*"):
            raise _error(number, f"a row of this board is {size.cols} of 0 and *")
    if len(rows) < size.rows:
        raise _error(number, f"the file ends after {len(rows)} of the board's {size.rows} rows")
    mask = b"".join(row for _, row in rows).translate(_TO_MASK)
    if mask.count(1) != size.mines:
        raise _error(number, f"the board has {mask.count(1)} mines, not the {size.mines} stated")
    return Layout(size.rows, size.cols, mask)


def _read_event(number: int, line: bytes, pixels: int) -> Event | None:
    """None for the lines that say what the board did: the engine works that out."""
    if line[:1].isalpha():
        return None
    timed = _TIMED.match(line.lower())
    if timed is None:
        raise _error(number, "an event starts with a time and a code, as in 3.07 lr")
    sign, seconds, fraction, code = timed.groups(b"")
    if code not in _KINDS:
        if code in _SKIPPED or len(code) > 2:
            return None
        raise _error(number, f"{code.decode()} is no event")
    ms = int(sign + seconds + fraction[:3].ljust(3, b"0"))
    if _KINDS[code] is Kind.TOGGLE_MARKS:
        return Event(ms, Kind.TOGGLE_MARKS, (0, 0))
    place = _PLACE.match(line, timed.end())
    if place is None:
        raise _error(number, "this event lacks its place in pixels, as in (99 67)")
    return Event(ms, _KINDS[code], (int(place[2]) // pixels, int(place[1]) // pixels))


def write(record: Record) -> bytes:
    layout, events = record.layout, events_of(record)
    header = {
        "RawVF_Version": "Rev6",
        "Program": "demine",
        "Player": " ".join((record.player or "").split()),
        "Level": _LEVELS.get(layout.size, "Custom"),
        "Width": layout.cols,
        "Height": layout.rows,
        "Mines": layout.mines,
        "Marks": "Off",
        "Time": _seconds(events[-1].ms),
        "BBBV": measures(layout).bbbv,
        "Mode": "Classic" if record.is_start_safe else "UPK",
    }
    if record.rules != CLASSIC:
        header["DemineRules"] = record.rules.name
    lines = [f"{key}: {value}" for key, value in header.items()]
    lines += ["Board:", str(layout).replace(".", "0"), "Events:"]
    for ms, kind, cell in events:
        x, y = centre(cell)
        lines.append(f"{_seconds(ms)} {_CODES[kind]} {cell[1] + 1} {cell[0] + 1} ({x} {y})")
    data = "\n".join([*lines, ""]).encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise FormatError(f"as RAWVF, this game is larger than the limit of {MAX_MEBIBYTES} MiB")
    return data


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.3f}"
