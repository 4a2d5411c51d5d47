"""How a player is getting on: results over time, and the patterns that they miss."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from math import inf
from time import monotonic

from demine.engine.errors import DemineError
from demine.engine.layout import Layout
from demine.engine.measures import Performance, measures
from demine.engine.rules import CAMPAIGN, RULES
from demine.session.records import stored_record
from demine.solver.review import Review, review
from demine.store.games import Store
from demine.store.tally import Count, RankedWin, Scope

CHARTED = 100
"""How many of a board's latest games, and of its latest ranked wins, are charted."""
FORM_GAMES = 20
"""A charted win rate is over a game and those before it, this many in all."""
REVIEWED_GAMES = 20
LARGEST_AREA = 10_000
"""A larger board gets no 3BV/s and is not searched for patterns: either would be felt."""

_DAILY = "daily"


@dataclass(frozen=True)
class Form:
    """The win rate just after a game."""

    game_id: int
    played_at: float
    """Seconds since 1970."""
    win_rate: float


@dataclass(frozen=True)
class Win:
    game_id: int
    played_at: float
    seconds: float
    bbbv_per_second: float | None


@dataclass(frozen=True)
class BoardProgress:
    mode: str
    board: str
    games: int
    """Won, lost, or left after a move."""
    wins: int
    losses: int
    win_rate: float
    best_seconds: float | None
    """None without a ranked win, and in the campaign, whose levels differ in size."""
    form: tuple[Form, ...]
    """Oldest first."""
    times: tuple[Win, ...]
    """Unassisted wins, oldest first."""


@dataclass(frozen=True)
class MissedPattern:
    name: str
    """A pattern such as "1-2-1", or else the kind of reasoning."""
    count: int
    game_id: int
    """The latest game in which it was missed."""
    example: str
    """The reason, as it was in that game."""


@dataclass(frozen=True)
class Progress:
    boards: tuple[BoardProgress, ...]
    """The most played first."""
    missed: tuple[MissedPattern, ...]
    """The most missed first."""
    reviewed_games: int
    """How many of the latest games `missed` is drawn from."""


def progress(
    store: Store,
    player: str | None = None,
    *,
    modes: Collection[str] = tuple(RULES),
    board: str | None = None,
    since: float | None = None,
    charted: int = CHARTED,
    seconds: float = inf,
) -> Progress:
    """For the whole store, or one web `player`. A `board` takes in its no-guess variants.

    After `seconds` of reviewing, the missed patterns come from the games reviewed so far.
    """
    scope = Scope(modes, player=player, since=since)
    by_board: dict[tuple[str, str], list[Count]] = defaultdict(list)
    for count in store.tally.counts(scope):
        name = _DAILY if count.variant.startswith(f"{_DAILY} ") else count.variant
        if board in (None, name, name.partition(",")[0]):
            by_board[count.game, name].append(count)

    boards, latest = [], []
    for (mode, name), counts in by_board.items():
        own = replace(scope, names=[mode], variants=[count.variant for count in counts])
        boards.append(_board_progress(store, own, mode, name, counts, charted))
        latest += store.tally.finished(own, REVIEWED_GAMES, LARGEST_AREA)
    boards.sort(key=lambda each: (-each.games, each.mode, each.board))
    latest.sort(key=lambda game: (game.played_at, game.id))
    newest_first = [game.id for game in reversed(latest[-REVIEWED_GAMES:])]
    reviews = dict(_reviews(store, newest_first, monotonic() + seconds))
    return Progress(tuple(boards), _most_missed(reviews), len(reviews))


def _board_progress(
    store: Store, scope: Scope, mode: str, name: str, counts: list[Count], charted: int
) -> BoardProgress:
    outcomes = store.tally.outcomes(scope, charted + FORM_GAMES - 1)
    won = [outcome.is_won for outcome in outcomes]
    form = []
    for at, outcome in list(enumerate(outcomes))[-charted:]:
        window = won[max(0, at + 1 - FORM_GAMES) : at + 1]
        form.append(Form(outcome.id, outcome.played_at, sum(window) / len(window)))
    games, wins = sum(count.games for count in counts), sum(count.wins for count in counts)
    losses = sum(count.losses for count in counts)
    best_ms = None if mode == CAMPAIGN.name else store.tally.best_ms(scope)
    best = None if best_ms is None else best_ms / 1000
    times = tuple(map(_win, store.tally.ranked_wins(scope, charted, LARGEST_AREA)))
    return BoardProgress(mode, name, games, wins, losses, wins / games, best, tuple(form), times)


def _win(win: RankedWin) -> Win:
    try:
        bbbv = measures(Layout.parse(win.layout)).bbbv if win.layout else None
    except DemineError:
        bbbv = None
    rate = None if bbbv is None else Performance(win.ms, bbbv, bbbv, 0).bbbv_per_second
    return Win(win.id, win.played_at, win.ms / 1000, rate)


def _reviews(store: Store, game_ids: list[int], deadline: float) -> Iterator[tuple[int, Review]]:
    def check() -> None:
        if monotonic() >= deadline:
            raise TimeoutError

    for game_id in game_ids:
        try:
            check()
            if saved := store.load(game_id):
                record = stored_record(saved.entry.summary, saved.setup, saved.moves)
                yield game_id, review(record, check)
        except DemineError:
            continue  # One damaged game must not hide the rest.
        except TimeoutError:
            return


def _most_missed(reviews: dict[int, Review]) -> tuple[MissedPattern, ...]:
    counts: Counter[str] = Counter()
    examples = {}
    for game_id, found in reversed(reviews.items()):
        for reason in found.missed:
            name = reason.pattern or reason.kind.value
            counts[name] += 1
            examples[name] = game_id, reason.brief
    return tuple(
        MissedPattern(name, count, *examples[name]) for name, count in counts.most_common()
    )
