"""One small game, built by hand in every replay format."""

import struct

from demine.engine.layout import Layout

LAYOUT = Layout.parse("""
    * . . .
    . . . .
    . . . *
""")
MINES = [(0, 0), (2, 3)]
OFF = (9, 9)

# Each is a time, a RAWVF code and a cell.
WIN = [
    (0, "lc", (1, 1)),
    (0, "lr", (1, 1)),
    (200, "mv", (0, 1)),
    (400, "rc", (0, 0)),
    (450, "rr", (0, 0)),
    (1200, "mc", (1, 1)),
    (1250, "mr", (1, 1)),
]
CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
EVF_CODES = CODES | {"pf": 8, "cc": 9, "l": 10, "r": 11, "m": 12}
AVF_CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}


def clicks(*script):
    """Events 100 ms apart, from pairs of codes and a cell, such as `("lc lr", (1, 1))`."""
    steps = [(code, cell) for codes, cell in script for code in codes.split()]
    return [(100 * at, *step) for at, step in enumerate(steps)]


def rawvf(events=WIN, name=b"Ann", marks=False):
    head = b"Player: %s\nWidth: 4\nHeight: 3\nMines: 2\n" % name + b"Marks: On\n" * marks
    lines = [f"{ms / 1000:.3f} {code} ({16 * c} {16 * r})\n" for ms, code, (r, c) in events]
    return head + b"Board:\n*000\n0000\n000*\nEvents:\n" + "".join(lines).encode()


def _evf_header(version, marks, mode):
    return struct.pack(">BBBBBHBHH", version, 0, 0 if marks else 0x80, 3, 4, 2, 20, mode, 2)


def evf3(events=WIN, name=b"Ann", marks=False, mode=0):
    head = _evf_header(3, marks, mode) + bytes(3) + b"x\0" + name + bytes(7) + b"\x80\x10"
    body = [
        struct.pack(">IHH", EVF_CODES[code] << 24 | ms, 20 * c, 20 * r)
        for ms, code, (r, c) in events
    ]
    return head + b"".join(body) + bytes(33)


def evf4(events=WIN, name=b"Ann", marks=False):
    """A converted file, with a metric and board events among the mouse events."""
    header = bytearray(_evf_header(4, marks, 0))
    header[1] = 0x08
    data = header + bytes(22) + b"x\0y\0gbk\0" + name + bytes(3) + b"\0\2id\x80\x10\0\1pace\0"
    last = (0, 0, 0)
    for ms, code, (r, c) in events:
        data += struct.pack(">BH", 255, ms - last[0])
        data += struct.pack(">BBhh", EVF_CODES[code], 0, 20 * (c - last[2]), 20 * (r - last[1]))
        data += b"\x76\0\1\1" + b"\xc8\0\x27\x10" + bytes(8) + b"\xc9\0\x27\x10fast\0"
        last = (ms, r, c)
    return bytes(data + b"\x52\0" + b"\0\0\2ok")


def avf(events=WIN, name=b"Ann", marks=False):
    data = b"\x34\1\2\3\4\6\3\2\0\2" + bytes(n + 1 for cell in MINES for n in cell)
    data += b"\7\7" + (b"\x11" if marks else b"\x7f") + b"8[3|W4H3M2|1.1.2020|B2T2.25]\x0c\3"
    for ms, code, (r, c) in events:
        data += bytes([AVF_CODES[code], 0, ms // 1000 + 1, 16 * c, ms % 1000 // 10, 0, 0, 16 * r])
    data += b"\1" + bytes(7) + b"cs=" + b"\r" * 17 + b"RealTime: 1.25\rSkin: 1\r" + name
    return data + b"\rMinesweeper Arbiter 0.52. Copyright \xa9 2005-2006 Dmitriy I. Sukhomlynov"


def rmv(events=WIN, name=b"Ann", marks=False, version=2, flags=()):
    pixels, left, top = (16, 12, 56) if version == 1 else (24, 0, 0)
    body = b""
    # Viennasweeper does not record the first press.
    for ms, code, (r, c) in events[1:]:
        body += struct.pack(">BIhh", CODES[code], ms << 8, pixels * c + left, pixels * r + top)
        body += b"\x09\1\1" + (bytes(5) if version == 1 else b"\x1c\0\x11")
    sections = [
        *([b"\nLEVEL:Custom#\n"] if version == 1 else []),
        b"x",
        b"\0\1" + bytes([len(name)]) + name,
        bytes(4) + b"\4\3" + _cells(MINES),
        _cells(flags) if flags else b"",
        bytes([marks, 0, 0, 3]) + (b"" if version == 1 else bytes([2, 0, pixels])),
        *([] if version == 1 else [bytes(2)]),
        body + b"\x11" + bytes(3),
        b"sum",
    ]
    head = b"*rmv" + version.to_bytes(2) + bytes(4 if version == 1 else 6)
    return head + struct.pack(">6HIH", *map(len, sections)) + b"".join(sections)


def rmv1(*arguments, **options):
    return rmv(*arguments, version=1, **options)


def _cells(cells):
    return len(cells).to_bytes(2) + bytes(n for row, col in cells for n in (col, row))


BUILDERS = {
    "a.rawvf": rawvf,
    "3.evf": evf3,
    "4.evf": evf4,
    "a.avf": avf,
    "1.rmv": rmv1,
    "2.rmv": rmv,
}
FILES = {name: build() for name, build in BUILDERS.items()} | {
    "a.mbf": b"\4\3" + _cells(MINES),
    "a.mine": b"4x3x2\nF1HH\nHHHH\nHHH?\n",
    "id.txt": b"4x3:1,1,u801",
    "masked.txt": b"4x3:m123",
}
