"""Saving, loading and listing games."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from demine.engine.move import Move
from demine.store import rows
from demine.store.database import Database
from demine.store.entry import Entry, Receipt, Saved, StaleError, Summary
from demine.store.location import store_address
from demine.store.schema import games, hosted, setups
from demine.store.tally import IS_PLAYED, Tally

_LARGEST_ID = 2**31 - 1
_IS_RANKED = games.c.merit.is_not(None)
_NEWEST_FIRST = (games.c.played_at.desc(), games.c.id.desc())

# Built once: this runs after every move.
_UPDATE_GAME = games.update().where(
    games.c.id == sa.bindparam("known_id"), games.c.revision == sa.bindparam("known_revision")
)


class Store:
    def __init__(self, address: Path | str | None = None) -> None:
        self._database = Database(address or store_address())
        self.tally = Tally(self._database)

    def close(self) -> None:
        self._database.close()

    def add(self, summary: Summary, setup: dict[str, Any], played: Sequence[Move]) -> Receipt:
        with self._database.writing() as connection:
            return Receipt(
                rows.insert_game(connection, rows.game_row(summary, 0), setup, played), 0
            )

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
            columns = rows.game_row(summary, revision=receipt.revision + 1)
            if not connection.execute(_UPDATE_GAME, columns | known).rowcount:
                raise StaleError("this game went on elsewhere")
            if setup is not None:
                rows.replace_setup(connection, receipt.id, setup)
            if len(played) < stored_moves:
                rows.delete_moves(connection, receipt.id, len(played))
            new = rows.move_rows(receipt.id, played[stored_moves:], stored_moves)
            rows.insert_moves(connection, new)
        return Receipt(receipt.id, receipt.revision + 1)

    def load(self, game_id: int) -> Saved | None:
        if not 0 < game_id <= _LARGEST_ID:
            return None
        whole = sa.select(games, setups.c.setup).join(setups).where(games.c.id == game_id)
        with self._database.reading() as connection:
            # The game comes first: if a save slips in between, its revision is known to be stale.
            game = connection.execute(whole).first()
            if game is None:
                return None
            return Saved(rows.entry_of(game), game.setup, rows.read_moves(connection, game_id))

    def latest(self, names: Collection[str]) -> Saved | None:
        """The game played most recently among those with these names, web games aside."""
        is_local = ~sa.exists().where(hosted.c.game_id == games.c.id)
        newest = sa.select(games.c.played_at, games.c.id).order_by(*_NEWEST_FIRST).limit(1)
        with self._database.reading() as connection:
            found = [
                tuple(row)
                for name in names
                for row in connection.execute(newest.where(games.c.game == name, is_local))
            ]
        return self.load(max(found)[1]) if found else None

    def last_played(self, names: Collection[str]) -> Saved | None:
        """As `latest`, but web games count, and untouched boards and bots' games do not."""
        # Not `IN`, for which SQLite would sort every game instead of reading the newest first.
        is_named = games.c.game.concat("").in_(names)
        query = sa.select(games.c.id).where(is_named, IS_PLAYED).order_by(*_NEWEST_FIRST).limit(1)
        with self._database.reading() as connection:
            game_id = connection.scalar(query)
        return None if game_id is None else self.load(game_id)

    def history(self, game: str | None = None, limit: int | None = None) -> Iterator[Entry]:
        """Logged games, newest first."""
        query = games.select().order_by(*_NEWEST_FIRST).limit(limit)
        if game:
            query = query.where(games.c.game == game)
        with self._database.reading() as connection:
            yield from map(rows.entry_of, connection.execute(query))

    def best(self, game: str, variant: str, limit: int) -> list[Entry]:
        query = games.select().where(games.c.game == game, games.c.variant == variant, _IS_RANKED)
        query = query.order_by(games.c.merit, games.c.ms, games.c.id).limit(limit)
        with self._database.reading() as connection:
            return [rows.entry_of(row) for row in connection.execute(query)]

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
