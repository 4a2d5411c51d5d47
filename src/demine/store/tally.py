"""Counting and listing the games that people have played."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from demine.store.database import Database
from demine.store.entry import Result
from demine.store.schema import games, hosted, moves, setups


def _has_move(number: int) -> sa.ColumnElement[bool]:
    return sa.exists().where(moves.c.game_id == games.c.id, moves.c.number == number)


# A shared board comes with its first cell open, by a move that is not the player's.
_WAS_OPENED_FOR_THEM = (
    sa.exists()
    .where(setups.c.game_id == games.c.id, setups.c.setup["start"].as_string().is_not(None))
    .correlate(games)
)
_IS_TOUCHED = sa.or_(
    games.c.result != Result.LEFT, _has_move(1), _has_move(0) & ~_WAS_OPENED_FOR_THEM
)
IS_PLAYED = _IS_TOUCHED & games.c.variant.not_like("%, arena")
"""Neither an untouched board nor a bot's game."""

_IS_WON = games.c.result == Result.WON
_AREA = games.c.rows * games.c.cols


@dataclass(frozen=True)
class Scope:
    """Which of the played games count."""

    names: Collection[str]
    variants: Collection[str] | None = None
    player: str | None = None
    """A web player's key."""
    since: float | None = None


class Count(NamedTuple):
    game: str
    variant: str
    games: int
    wins: int
    losses: int


class Outcome(NamedTuple):
    id: int
    played_at: float
    is_won: bool


class RankedWin(NamedTuple):
    id: int
    played_at: float
    ms: int
    layout: str | None


class Tally:
    def __init__(self, database: Database) -> None:
        self._database = database

    def counts(self, scope: Scope) -> list[Count]:
        query = _select(
            scope,
            games.c.game,
            games.c.variant,
            sa.func.count(),
            sa.func.count(sa.case((_IS_WON, 1))),
            sa.func.count(sa.case((games.c.result == Result.LOST, 1))),
        )
        return [
            Count._make(row) for row in self._rows(query.group_by(games.c.game, games.c.variant))
        ]

    def outcomes(self, scope: Scope, limit: int) -> list[Outcome]:
        """The latest games, oldest first."""
        query = _select(scope, games.c.id, games.c.played_at, _IS_WON)
        return [Outcome._make(row) for row in self._latest(query, limit)]

    def finished(self, scope: Scope, limit: int, largest_area: int) -> list[Outcome]:
        """As `outcomes`, but only won and lost games, on boards of at most `largest_area`."""
        query = _select(scope, games.c.id, games.c.played_at, _IS_WON)
        query = query.where(games.c.result != Result.LEFT, largest_area >= _AREA)
        return [Outcome._make(row) for row in self._latest(query, limit)]

    def ranked_wins(self, scope: Scope, limit: int, largest_area: int) -> list[RankedWin]:
        """The latest, oldest first. A board of more than `largest_area` comes without layout."""
        text = sa.select(setups.c.setup["layout"].as_string()).where(setups.c.game_id == games.c.id)
        layout = sa.case((largest_area >= _AREA, text.scalar_subquery()))
        query = _select(scope, games.c.id, games.c.played_at, games.c.ms, layout)
        return [RankedWin._make(row) for row in self._latest(_ranked(query), limit)]

    def best_ms(self, scope: Scope) -> int | None:
        """The time of the ranked win with the best merit."""
        query = _ranked(_select(scope, games.c.ms)).order_by(games.c.merit, games.c.ms).limit(1)
        return next((ms for (ms,) in self._rows(query)), None)

    def _latest(self, query: sa.Select[Any], limit: int) -> list[sa.Row[Any]]:
        # Sorted again because only `played_at` is in the order of the indexes.
        newest = self._rows(query.order_by(games.c.played_at.desc()).limit(limit))
        return sorted(newest, key=lambda row: (row.played_at, row.id))

    def _rows(self, query: sa.Select[Any]) -> list[sa.Row[Any]]:
        with self._database.reading() as connection:
            return list(connection.execute(query))


def _ranked(query: sa.Select[Any]) -> sa.Select[Any]:
    return query.where(games.c.merit.is_not(None))


def _select(scope: Scope, *columns: sa.ColumnElement[Any]) -> sa.Select[Any]:
    query = sa.select(*columns).where(games.c.game.in_(scope.names), IS_PLAYED)
    if scope.variants is not None:
        query = query.where(games.c.variant.in_(scope.variants))
    if scope.player is not None:
        theirs = sa.select(hosted.c.game_id).where(hosted.c.player == scope.player)
        query = query.where(games.c.id.in_(theirs))
    if scope.since is not None:
        query = query.where(games.c.played_at >= scope.since)
    return query
