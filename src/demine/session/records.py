"""Stored and running games, as records."""

from collections.abc import Sequence

from demine.engine.errors import DemineError
from demine.engine.game import Game
from demine.engine.layout import Layout
from demine.engine.move import Move
from demine.engine.record import Record
from demine.engine.rules import CLASSIC, MODES, RULES
from demine.session.dealing import Dealing
from demine.store.entry import Summary


def stored_record(summary: Summary, setup: dict[str, object], moves: Sequence[Move]) -> Record:
    if summary.game not in RULES:
        raise DemineError(f"a {summary.game} game has no mines")
    try:
        layout = Layout.parse(str(setup["layout"]))
        is_start_safe = Dealing.from_setup(setup, layout).is_start_safe
    except (LookupError, TypeError, ValueError) as fault:
        raise DemineError("the stored game is damaged") from fault
    return Record(
        layout, tuple(moves), summary.ms, RULES[summary.game], is_start_safe, summary.name
    )


def played_on(record: Record, step: int) -> tuple[Game, Dealing]:
    """The game after `step` moves, but before its end, ready to be played on."""
    rules = record.rules if record.rules.name in MODES else CLASSIC
    game = Game(record.layout, rules, record.moves[:step])
    if game.is_over:
        game.undo()
    start = game.start if record.is_start_safe else None
    return game, Dealing(layout=record.layout, start=start)
