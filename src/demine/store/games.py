"""Saving, loading and listing games."""

import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from demine.engine.move import Action, Move
from demine.store.database import Database
from demine.store.entry import Entry, Receipt, Result, Saved, StaleError, Summary
from demine.store.location import store_address
from demine.store.schema import games, moves, setups

_IS_RANKED = games.c.merit.is_not(None)
_NEWEST_FIRST = (games.c.played_at.desc(), games.c.id.desc())

# Built once: these run after every move.
_UPDATE_GAME = games.update().where(
    games.c.id == sa.bindparam("known_id"), games.c.revision == sa.bindparam("known_revision")
)
_INSERT_MOVES = moves.insert()


class Store:
    def __init__(self, address: Path | str | None = None) -> None:
        self._database = Database(address or store_address())

    def close(self) -> None:
        self._database.close()

    def add(self, summary: Summary, setup: dict[str, Any], played: Sequence[Move]) -> Receipt:
        with self._database.writing() as connection:
            added = games.insert().returning(games.c.id)
            game_id = connection.execute(added, _columns(summary, revision=0)).scalar_one()
            connection.execute(setups.insert(), {"game_id": game_id, "setup": setup})
            _insert_moves(connection, game_id, played, 0)
        return Receipt(game_id, 0)

    def update(
        self,
        receipt: Receipt,
        summary: Summary,
        setup: dict[str, Any] | None,
        played: Sequence[Move],
        stored_moves: int,
    ) -> Receipt:
        """Saves the summary, the setup if it changed, and the moves after `stored_moves`.

        If fewer are played than stored, the rest were undone.
        """
        known = {"known_id": receipt.id, "known_revision": receipt.revision}
        with self._database.writing() as connection:
            columns = _columns(summary, revision=receipt.revision + 1)
            if not connection.execute(_UPDATE_GAME, columns | known).rowcount:
                raise StaleError("this game went on elsewhere")
            if setup is not None:
                of_this_game = setups.update().where(setups.c.game_id == receipt.id)
                connection.execute(of_this_game, {"setup": setup})
            if len(played) < stored_moves:
                undone = (moves.c.game_id == receipt.id) & (moves.c.number >= len(played))
                connection.execute(moves.delete().where(undone))
            _insert_moves(connection, receipt.id, played, stored_moves)
        return Receipt(receipt.id, receipt.revision + 1)

    def load(self, game_id: int) -> Saved | None:
        whole = sa.select(games, setups.c.setup).join(setups).where(games.c.id == game_id)
        in_order = moves.select().where(moves.c.game_id == game_id).order_by(moves.c.number)
        with self._database.reading() as connection:
            # The game comes first: if a save slips in between, its revision is known to be stale.
            game = connection.execute(whole).first()
            if game is None:
                return None
            rows = connection.execute(in_order)
            played = [Move(Action(row.action), (row.row, row.col), row.ms) for row in rows]
            return Saved(_entry(game), game.setup, played)

    def latest(self, names: Collection[str]) -> Saved | None:
        """The game played most recently among those with these names."""
        newest = [entry for name in names for entry in self.history(name, limit=1)]
        if not newest:
            return None
        return self.load(max(newest, key=lambda entry: entry.played_at).receipt.id)

    def history(self, game: str | None = None, limit: int | None = None) -> Iterator[Entry]:
        """Logged games, newest first."""
        query = games.select().order_by(*_NEWEST_FIRST).limit(limit)
        if game:
            query = query.where(games.c.game == game)
        with self._database.reading() as connection:
            yield from map(_entry, connection.execute(query))

    def best(self, game: str, variant: str, limit: int) -> list[Entry]:
        query = games.select().where(games.c.game == game, games.c.variant == variant, _IS_RANKED)
        query = query.order_by(games.c.merit, games.c.ms, games.c.id).limit(limit)
        with self._database.reading() as connection:
            return [_entry(row) for row in connection.execute(query)]

    def ranked_variants(self, game: str) -> list[str]:
        # One index look-up a variant, where DISTINCT would read every game.
        first = sa.select(games.c.variant).where(games.c.game == game, _IS_RANKED)
        first = first.order_by(games.c.variant).limit(1)
        variants: list[str] = []
        with self._database.reading() as connection:
            variant = connection.scalar(first)
            while variant is not None:
                variants.append(variant)
                variant = connection.scalar(first.where(games.c.variant > variant))
        return variants


def _columns(summary: Summary, revision: int) -> dict[str, Any]:
    return vars(summary) | {"revision": revision, "played_at": time.time()}


def _entry(row: sa.Row[Any]) -> Entry:
    values = {field.name: getattr(row, field.name) for field in fields(Summary)}
    values["result"] = Result(row.result)
    return Entry(Receipt(row.id, row.revision), row.played_at, Summary(**values))


def _insert_moves(
    connection: sa.Connection, game_id: int, played: Sequence[Move], first: int
) -> None:
    rows = [
        {"game_id": game_id, "number": number, "action": action, "row": row, "col": col, "ms": ms}
        for number, (action, (row, col), ms) in enumerate(played[first:], first)
    ]
    if rows:
        connection.execute(_INSERT_MOVES, rows)
