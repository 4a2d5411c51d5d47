"""The web server's side of the store: games that belong to a cookie, and their players."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from demine.engine.move import Move
from demine.store import rows
from demine.store.database import Database
from demine.store.entry import Entry, Summary
from demine.store.location import store_address
from demine.store.schema import dailies, games, hosted, players, setups

LedgerFault = sa.exc.SQLAlchemyError
"""Raised inside a ledger's block, it dooms the transaction and leaves as a `StoreError`."""

_LEADERBOARD_READ = 200
"""How many best games are read at a time, to find the best players."""


class Hosting(NamedTuple):
    """A row of the table `hosted`."""

    player: str
    day: str | None
    """Set for a player's one ranked try at that day's board."""
    commands: int
    """How many numbered commands have been taken."""
    stored_moves: int
    faces: bytes
    start: int | None
    running_since: float | None
    """When the clock last read the summary's `ms`, if it is running."""


@dataclass(frozen=True)
class Hosted:
    entry: Entry
    setup: dict[str, Any]
    hosting: Hosting


@dataclass(frozen=True)
class Change:
    summary: Summary
    hosting: Hosting
    setup: dict[str, Any]
    new_moves: Sequence[Move]
    """The last of the `hosting.stored_moves`."""


_HOSTING_COLUMNS = [hosted.c[name] for name in Hosting._fields]
_IS_WANTED = hosted.c.game_id.in_(sa.bindparam("ids", expanding=True))
# One order for all, so that two workers cannot each hold what the other wants.
_LOCK = sa.select(hosted.c.game_id).where(_IS_WANTED).order_by(hosted.c.game_id).with_for_update()
_READ = (
    sa.select(*_HOSTING_COLUMNS, setups.c.setup, games)
    .select_from(hosted.join(games).join(setups))
    .where(_IS_WANTED)
)
_UPDATE_GAME = games.update().where(games.c.id == sa.bindparam("known_id"))
_UPDATE_HOSTING = hosted.update().where(hosted.c.game_id == sa.bindparam("known_id"))


class Ledger:
    """One transaction over some games, which no other worker can change meanwhile."""

    def __init__(self, connection: sa.Connection, ids: Collection[int]) -> None:
        self._connection = connection
        wanted = {"ids": list(ids)}
        if connection.dialect.name != "sqlite":
            # Apart from the read, which then sees all that the lock's last holder wrote.
            connection.execute(_LOCK, wanted)
        width = len(_HOSTING_COLUMNS)
        found = (
            Hosted(rows.entry_of(row), row[width], Hosting._make(row[:width]))
            for row in connection.execute(_READ, wanted).all()
        )
        self.games = {game.entry.receipt.id: game for game in found}
        self._changes: dict[int, Change] = {}

    def moves(self, game_id: int) -> list[Move]:
        return rows.read_moves(self._connection, game_id)

    def best_merit(self, player: str, summary: Summary, but_for: int) -> float | None:
        """The player's best in other games of this kind."""
        query = sa.select(sa.func.min(games.c.merit)).select_from(hosted.join(games))
        alike = (games.c.game == summary.game) & (games.c.variant == summary.variant)
        query = query.where(hosted.c.player == player, alike, games.c.id != but_for)
        merit: float | None = self._connection.scalar(query)
        return merit

    def keep_copy(self, game_id: int) -> None:
        """Logs the game, as it was before this transaction, as a game of its own."""
        game = self.games[game_id]
        row = rows.game_row(game.entry.summary, 0) | {"played_at": game.entry.played_at}
        copy = rows.insert_game(self._connection, row, game.setup, self.moves(game_id))
        hosting = game.hosting._replace(day=None)._asdict()
        self._connection.execute(hosted.insert(), hosting | {"game_id": copy})

    def change(self, game_id: int, change: Change) -> None:
        self._changes[game_id] = change

    def flush(self) -> None:
        """Three statements, however many games have moved."""
        game_rows, hosting_rows, move_rows = [], [], []
        for game_id, change in self._changes.items():
            before, known = self.games[game_id], {"known_id": game_id}
            kept = change.hosting.stored_moves - len(change.new_moves)
            if kept < before.hosting.stored_moves:
                rows.delete_moves(self._connection, game_id, kept)
            if change.setup != before.setup:
                rows.replace_setup(self._connection, game_id, change.setup)
            game_rows.append(
                rows.game_row(change.summary, before.entry.receipt.revision + 1) | known
            )
            hosting_rows.append(change.hosting._asdict() | known)
            move_rows += rows.move_rows(game_id, change.new_moves, kept)
        if self._changes:
            self._connection.execute(_UPDATE_GAME, game_rows)
            self._connection.execute(_UPDATE_HOSTING, hosting_rows)
            rows.insert_moves(self._connection, move_rows)


class HostedStore:
    def __init__(self, address: Path | str | None = None) -> None:
        self._database = Database(address or store_address())

    def close(self) -> None:
        self._database.close()

    def check(self) -> None:
        """Raises `StoreError` unless the store can be written."""
        with self._database.writing() as connection:
            connection.execute(sa.select(games.c.id).limit(1)).all()

    @contextmanager
    def ledger(self, ids: Collection[int]) -> Iterator[Ledger]:
        """Committed when the block ends."""
        with self._database.writing() as connection:
            ledger = Ledger(connection, ids)
            yield ledger
            ledger.flush()

    def add(self, game: Change) -> int:
        """A second ranked try at a day's board gets the first one's id instead."""
        player, day = game.hosting.player, game.hosting.day
        with self._database.writing() as connection:
            summary = replace(game.summary, name=_nickname(connection, player))
            row = rows.game_row(summary, revision=0)
            game_id = rows.insert_game(connection, row, game.setup, game.new_moves)
            added = _insert(connection, hosted).values(game_id=game_id, **game.hosting._asdict())
            if connection.scalar(added.on_conflict_do_nothing().returning(hosted.c.game_id)):
                return game_id
            connection.execute(games.delete().where(games.c.id == game_id))
            return int(connection.execute(_try_at(player, day)).one().id)

    def daily_try(self, player: str, day: str) -> Entry | None:
        return self._first(_try_at(player, day))

    def latest(self, player: str, names: Collection[str]) -> Entry | None:
        query = _games_of(player).where(games.c.game.in_(names))
        return self._first(query.order_by(games.c.played_at.desc()).limit(1))

    def _first(self, query: sa.Select[Any]) -> Entry | None:
        with self._database.reading() as connection:
            row = connection.execute(query).first()
            return None if row is None else rows.entry_of(row)

    def daily_code(self, day: str, offered: str | None = None) -> str | None:
        """The day's board. The first one offered becomes it, whichever worker offers."""
        with self._database.writing() as connection:
            if offered:
                added = _insert(connection, dailies).values(day=day, code=offered)
                connection.execute(added.on_conflict_do_nothing())
            return _look_up(connection, dailies.c.code, dailies.c.day == day)

    def nickname(self, player: str) -> str | None:
        with self._database.reading() as connection:
            return _nickname(connection, player)

    def rename(self, player: str, nickname: str) -> None:
        with self._database.writing() as connection:
            added = _insert(connection, players).values(player=player, nickname=nickname)
            connection.execute(
                added.on_conflict_do_update(
                    index_elements=[players.c.player], set_={"nickname": nickname}
                )
            )

    def leaders(self, game: str, variant: str, limit: int) -> list[tuple[str, str, int]]:
        """The best named players: each one's key, nickname and best time."""
        query = (
            sa.select(players.c.player, players.c.nickname, games.c.ms)
            .select_from(games.join(hosted).join(players, players.c.player == hosted.c.player))
            .where(games.c.game == game, games.c.variant == variant, games.c.merit.is_not(None))
            .order_by(games.c.merit, games.c.ms, games.c.id)
            .limit(_LEADERBOARD_READ)
        )
        best: dict[str, tuple[str, str, int]] = {}
        with self._database.reading() as connection:
            while len(best) < limit:
                found = connection.execute(query.where(players.c.player.not_in(list(best)))).all()
                for player, nickname, ms in found:
                    best.setdefault(player, (player, nickname, ms))
                if len(found) < _LEADERBOARD_READ:
                    break
        return list(best.values())[:limit]

    def drop_untouched(self, before: float) -> None:
        """Deletes the games that were made before then and never played."""
        # A shared board comes with its first cell open, by a move that is not the player's.
        is_empty = (hosted.c.stored_moves == 0) | (hosted.c.commands == 0)
        untouched = (
            sa.select(hosted.c.game_id)
            .select_from(hosted.join(games))
            .where(is_empty, hosted.c.day.is_(None), games.c.played_at < before)
            # A game that another worker holds is getting its first move.
            .with_for_update(of=hosted, skip_locked=True)
            .correlate(None)
        )
        with self._database.writing() as connection:
            connection.execute(games.delete().where(games.c.id.in_(untouched)))


def _games_of(player: str) -> sa.Select[Any]:
    return sa.select(games).select_from(hosted.join(games)).where(hosted.c.player == player)


def _try_at(player: str, day: str | None) -> sa.Select[Any]:
    return _games_of(player).where(hosted.c.day == day)


def _nickname(connection: sa.Connection, player: str) -> str | None:
    return _look_up(connection, players.c.nickname, players.c.player == player)


def _look_up(
    connection: sa.Connection, column: sa.Column[str], key: sa.ColumnElement[bool]
) -> str | None:
    return connection.scalar(sa.select(column).where(key))


def _insert(connection: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    return (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(table)
