"""The tables. A change here needs a migration; a test compares the two."""

import sqlalchemy as sa

VERSION = "0003"
"""The newest migration. Stated here so that an up-to-date store never loads Alembic."""

metadata = sa.MetaData()

games = sa.Table(
    "games",
    metadata,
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
    sa.Index("games_by_time", "played_at"),
    sa.Index("games_by_game_and_time", "game", "played_at"),
    sa.Index("games_by_board_and_time", "game", "variant", "played_at", "result", "merit"),
    sa.Index(
        "games_by_merit",
        "game",
        "variant",
        "merit",
        "ms",
        sqlite_where=sa.text("merit IS NOT NULL"),
        postgresql_where=sa.text("merit IS NOT NULL"),
    ),
)

# Apart from `games`, so that saving a move never rewrites a large layout.
setups = sa.Table(
    "setups",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("setup", sa.JSON, nullable=False),
)

moves = sa.Table(
    "moves",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("row", sa.Integer, nullable=False),
    sa.Column("col", sa.Integer, nullable=False),
    sa.Column("ms", sa.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# What the web server adds to a game. `faces` and the counters spare each move a replay.
hosted = sa.Table(
    "hosted",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("player", sa.Text, nullable=False),
    sa.Column("day", sa.Text),
    sa.Column("commands", sa.Integer, nullable=False),
    sa.Column("stored_moves", sa.Integer, nullable=False),
    sa.Column("faces", sa.LargeBinary, nullable=False),
    sa.Column("start", sa.Integer),
    sa.Column("running_since", sa.Double),
    sa.Index("hosted_by_player_and_day", "player", "day", unique=True),
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("nickname", sa.Text, nullable=False),
)

dailies = sa.Table(
    "dailies",
    metadata,
    sa.Column("day", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, nullable=False),
)
