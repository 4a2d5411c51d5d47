"""Replays of every kind, as records."""

from demine.engine.errors import FormatError
from demine.engine.record import Record
from demine.formats.files import MAX_BYTES

__all__ = ["MAX_BYTES", "read_record"]


def read_record(data: bytes, name: str = "") -> Record:
    """The game in a replay file. `name` is only a hint at the format."""
    raise FormatError("this is not a replay in a known format")
