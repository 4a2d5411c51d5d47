"""Text files, in whichever encoding they were saved."""

import codecs
import re
from collections.abc import Callable
from typing import TypeVar

from demine.engine import notation
from demine.engine.errors import DemineError, FormatError
from demine.engine.position import Position
from demine.formats.files import name_of, read_bytes

T = TypeVar("T")

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE_BYTES = 4096
# Control codes other than those that terminals and editors leave in text.
_BINARY = re.compile(r"[\x00-\x06\x0e-\x19]")
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode(data: bytes) -> str:
    """The text in a file's bytes, without its byte-order mark."""
    if data.startswith(_ARCHIVES):
        raise FormatError("this is a workbook, document or archive: save it as CSV or plain text")
    encoding = _wide_encoding(data)
    text = _decode_wide(data, encoding) if encoding else _decode_narrow(data)
    if _BINARY.search(text):
        raise FormatError("this is a binary file, not text")
    return text.removeprefix("\ufeff")


def load(source: str, parse: Callable[[str], T]) -> T:
    """What `parse` makes of a file, or of standard input for `-`. Errors start with its name."""
    data = read_bytes(source)
    try:
        return parse(decode(data))
    except DemineError as error:
        raise type(error)(f"{name_of(source)}: {error}") from None


def load_position(source: str, mines: int | None) -> Position:
    """The position in a file. Without `mines`, its text must state the total."""

    def parse(text: str) -> Position:
        total = notation.stated_mines(text) if mines is None else mines
        # A fault in the board is reported before the missing total.
        position = Position.parse(text, total or 0)
        if total is None:
            raise FormatError("no single mine total is stated: give it with --mines N")
        return position

    return load(source, parse)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # A board is ASCII, so without a mark the places of the zero bytes tell the encoding.
    sample = data[:_SAMPLE_BYTES]
    lanes = (sample[start::4] for start in range(4))
    zeros = "".join("0" if lane.count(0) * 2 > len(lane) else "x" for lane in lanes)
    known = {
        "x000": "utf-32-le",
        "xx00": "utf-32-le",
        "000x": "utf-32-be",
        "00xx": "utf-32-be",
        "x0x0": "utf-16-le",
        "0x0x": "utf-16-be",
    }
    if zeros in known:
        return known[zeros]
    # A long title in another script can outweigh a small board.
    line_end = sample.find(b"\n\0")
    if line_end >= 0 and len(data) % 2 == 0 and b"\0\0" not in sample:
        return "utf-16-be" if line_end % 2 else "utf-16-le"
    return None


def _decode_wide(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise FormatError(f"this is a binary file, or damaged {encoding[:6].upper()}") from None


def _decode_narrow(data: bytes) -> str:
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Cells are the same in every legacy code page, so a wrong guess garbles only a title.
        return data.decode("cp1252", errors="replace")
