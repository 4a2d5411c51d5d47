"""Games on the web, their players and the daily boards."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    parent = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "hosted",
        sa.Column("game_id", sa.Integer, parent, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("day", sa.Text),
        sa.Column("commands", sa.Integer, nullable=False),
        sa.Column("stored_moves", sa.Integer, nullable=False),
        sa.Column("faces", sa.LargeBinary, nullable=False),
        sa.Column("start", sa.Integer),
        sa.Column("running_since", sa.Double),
    )
    op.create_index("hosted_by_player_and_day", "hosted", ["player", "day"], unique=True)
    for table, key, value in (("players", "player", "nickname"), ("dailies", "day", "code")):
        op.create_table(
            table,
            sa.Column(key, sa.Text, primary_key=True),
            sa.Column(value, sa.Text, nullable=False),
        )
