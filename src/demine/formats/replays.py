"""Replays of every kind, as records."""

from demine.engine.errors import DemineError, FormatError
from demine.engine.position import Position
from demine.engine.record import Record
from demine.formats import recognition
from demine.formats.boards import Board, parse_board
from demine.formats.events import Replay
from demine.formats.files import MAX_BYTES
from demine.formats.playback import play

__all__ = ["MAX_BYTES", "read_record"]


def read_record(data: bytes, name: str = "") -> Record:
    """The game in a replay file. `name` is only a hint at the format."""
    found = recognition.read(data, name, _parse_still_board)
    if not isinstance(found, Replay):
        kind = "layout" if isinstance(found, Board) else "position"
        raise FormatError(f"this is a {kind}, not a replay: it holds no moves")
    return play(found).record


def _parse_still_board(text: str) -> Board | Position:
    try:
        return Board(*parse_board(text))
    except DemineError:
        pass
    try:
        return Position.parse(text, 0)
    except DemineError:
        raise FormatError("this is not a RAWVF, EVF, AVF or RMV replay") from None
