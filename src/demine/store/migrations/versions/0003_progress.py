"""An index from which a board's games are counted without reading them."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    columns = ["game", "variant", "played_at", "result", "merit"]
    op.create_index("games_by_board_and_time", "games", columns)
