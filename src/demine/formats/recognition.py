"""Which format a file is in: by its content first, then by its name's extension."""

from collections.abc import Callable
from pathlib import PurePath
from typing import NoReturn, TypeVar

from demine.engine.errors import DemineError, FormatError
from demine.formats import avf, evf, mbf, mine, rawvf, rmv, tatham
from demine.formats.boards import Board
from demine.formats.events import Replay
from demine.formats.files import MAX_BYTES, MAX_MEBIBYTES
from demine.formats.text import decode, narrowed

T = TypeVar("T")
Foreign = Replay | Board | mine.MarkedPosition


def _read_mbf(data: bytes) -> Board:
    return Board(mbf.read(data))


def _refuse_mvf(_data: bytes) -> NoReturn:
    raise FormatError(
        "MVF (Minesweeper Clone) replays are not supported: convert this one to RAWVF first"
    )


_BY_EXTENSION: dict[str, Callable[[bytes], Foreign]] = {
    ".rmv": rmv.read,
    ".avf": avf.read,
    ".evf": evf.read,
    ".mbf": _read_mbf,
    ".abf": _read_mbf,
    ".mvf": _refuse_mvf,
    ".rawvf": lambda data: rawvf.read(narrowed(data)),
    ".mine": lambda data: mine.read(decode(data)),
}
# The surest signs come first.
_BY_CONTENT: tuple[tuple[Callable[[bytes], bool], str], ...] = (
    (rmv.recognises, ".rmv"),
    (lambda data: data.startswith((b"\x11Minesweeper Clone", b"\x11MV")), ".mvf"),
    (mbf.recognises, ".mbf"),
    (avf.recognises, ".avf"),
    (evf.recognises, ".evf"),
    (lambda data: rawvf.recognises(narrowed(data)), ".rawvf"),
)


def extension(name: str) -> str:
    return PurePath(name).suffix.lower()


def read(data: bytes, name: str, parse_own: Callable[[str], T]) -> Foreign | T:
    """What the file holds. Text in none of the community's formats goes to `parse_own`."""
    if len(data) > MAX_BYTES:
        raise FormatError(f"larger than the limit of {MAX_MEBIBYTES} MiB")
    for recognises, usual_extension in _BY_CONTENT:
        if recognises(data):
            return _BY_EXTENSION[usual_extension](data)
    try:
        text = decode(data)
        if not (tatham.recognises(text) or mine.recognises(text)):
            return parse_own(text)
    except DemineError:
        if extension(name) not in _BY_EXTENSION:
            raise
    else:
        return tatham.read(text) if tatham.recognises(text) else mine.read(text)
    return _BY_EXTENSION[extension(name)](data)
