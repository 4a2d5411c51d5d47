"""Between the store's values and its tables' rows."""

import time
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from demine.engine.move import Action, Move
from demine.store.entry import Entry, Receipt, Result, Summary
from demine.store.schema import games, moves, setups

SUMMARY_FIELDS = tuple(field.name for field in fields(Summary))

# Built once: this runs after every move.
_INSERT_MOVES = moves.insert()

Row = dict[str, Any]


def game_row(summary: Summary, revision: int) -> Row:
    return vars(summary) | {"revision": revision, "played_at": time.time()}


def entry_of(row: sa.Row[*tuple[Any, ...]]) -> Entry:
    columns = row._mapping
    values = {name: columns[name] for name in SUMMARY_FIELDS}
    values["result"] = Result(values["result"])
    receipt = Receipt(columns["id"], columns["revision"])
    return Entry(receipt, columns["played_at"], Summary(**values))


def move_rows(game_id: int, played: Sequence[Move], first: int) -> list[Row]:
    """`first` is the number of the first of them."""
    return [
        {"game_id": game_id, "number": number, "action": action, "row": row, "col": col, "ms": ms}
        for number, (action, (row, col), ms) in enumerate(played, first)
    ]


def insert_moves(connection: sa.Connection, rows: list[Row]) -> None:
    if rows:
        connection.execute(_INSERT_MOVES, rows)


def delete_moves(connection: sa.Connection, game_id: int, first: int) -> None:
    connection.execute(moves.delete().where(moves.c.game_id == game_id, moves.c.number >= first))


def read_moves(connection: sa.Connection, game_id: int) -> list[Move]:
    in_order = sa.select(moves.c.action, moves.c.row, moves.c.col, moves.c.ms)
    rows = connection.execute(in_order.where(moves.c.game_id == game_id).order_by(moves.c.number))
    return [Move(Action(action), (row, col), ms) for action, row, col, ms in rows]


def insert_game(connection: sa.Connection, game: Row, setup: Row, played: Sequence[Move]) -> int:
    game_id: int = connection.execute(games.insert().returning(games.c.id), game).scalar_one()
    connection.execute(setups.insert(), {"game_id": game_id, "setup": setup})
    insert_moves(connection, move_rows(game_id, played, 0))
    return game_id


def replace_setup(connection: sa.Connection, game_id: int, setup: Row) -> None:
    connection.execute(setups.update().where(setups.c.game_id == game_id), {"setup": setup})
