"""What must hold for any bytes at all. The seeded test and the fuzzer share it."""

from contextlib import suppress

from demine.engine.errors import DemineError
from demine.formats import rawvf, recognition
from demine.formats.events import Replay
from demine.formats.mine import MarkedPosition
from demine.formats.playback import play
from demine.formats.replays import read_record
from demine.formats.sources import parse_own

_NAMES = ("a", "a.rawvf", "a.evf", "a.avf", "a.rmv", "a.mbf", "a.mine")


def read_in_every_way(data: bytes) -> None:
    """Only a `DemineError` may be raised, and a game that was read survives an export."""
    for name in _NAMES:
        record = None
        with suppress(DemineError):
            found = recognition.read(data, name, parse_own)
            if isinstance(found, MarkedPosition):
                found.layout()
            record = play(found).record if isinstance(found, Replay) else None
        if record and record.moves:
            assert (record.player or "").replace("\u200c", "").replace("\u200d", "").isprintable()
            game, again = record.game(), read_record(rawvf.write(record)).game()
            assert (again.status, again.position) == (game.status, game.position)
            return
