"""The game that a command's GAME argument means."""

import re
from contextlib import closing
from typing import TYPE_CHECKING

from demine.engine.errors import DemineError

if TYPE_CHECKING:
    from demine.engine.record import Record
    from demine.store.entry import Entry
    from demine.store.games import Store


def chosen_record(argument: str | None) -> "Record":
    """A replay file, a stored game by its id, or by default the last mine game with a move."""
    if argument is None:
        return _stored_record(None)
    if is_game_id(argument):
        return _stored_record(int(argument))
    from demine.formats.files import read_bytes
    from demine.formats.replays import read_record

    return read_record(read_bytes(argument), argument)


def is_game_id(argument: str) -> bool:
    """A file that is named by digits alone can be given as ./12."""
    return re.fullmatch(r"[0-9]{1,30}", argument) is not None


def _may_be_continued(store: "Store", entry: "Entry") -> bool:
    """Whether it is the newest of its kind: of all, or of those not played on the web."""
    game = entry.summary.game
    local = store.latest([game])
    return entry in (*store.history(game, limit=1), local and local.entry)


def _stored_record(game_id: int | None) -> "Record":
    from demine.engine.rules import RULES
    from demine.session.records import stored_record
    from demine.store.entry import Result
    from demine.store.games import Store

    with closing(Store()) as store:
        saved = store.last_played(RULES) if game_id is None else store.load(game_id)
        is_current = saved is not None and _may_be_continued(store, saved.entry)
    if saved is None and game_id is None:
        raise DemineError("no game has been played yet: play one, or name a replay file")
    if saved is None:
        raise DemineError(f"there is no game {game_id}: demine scores --all lists the ids")
    summary = saved.entry.summary
    record = stored_record(summary, saved.setup, saved.moves)
    # Not marked as assisted instead: a window that still has the game open would never learn it.
    if summary.result is Result.LEFT and not summary.assisted and is_current:
        raise DemineError(
            f"game {saved.entry.receipt.id} is ranked and not over, so its mines stay hidden: "
            "finish it, take a hint in it, or name another id from demine scores"
        )
    return record
