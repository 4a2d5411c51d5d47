"""Games, their setups and their moves."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("played_at", sa.Double, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("rows", sa.Integer, nullable=False),
        sa.Column("cols", sa.Integer, nullable=False),
        sa.Column("ms", sa.BigInteger, nullable=False),
        sa.Column("score", sa.Double),
        sa.Column("name", sa.Text),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("merit", sa.Double),
    )
    op.create_index("games_by_time", "games", ["played_at"])
    op.create_index("games_by_game_and_time", "games", ["game", "played_at"])
    ranked = sa.text("merit IS NOT NULL")
    op.create_index(
        "games_by_merit",
        "games",
        ["game", "variant", "merit", "ms"],
        sqlite_where=ranked,
        postgresql_where=ranked,
    )
    op.create_table("setups", _game_id(), sa.Column("setup", sa.JSON, nullable=False))
    op.create_table(
        "moves",
        _game_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("row", sa.Integer, nullable=False),
        sa.Column("col", sa.Integer, nullable=False),
        sa.Column("ms", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )


def _game_id() -> sa.Column[int]:
    parent = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", sa.Integer, parent, primary_key=True)
