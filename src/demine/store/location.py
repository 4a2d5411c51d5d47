"""Where a player's data lives."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("DEMINE_HOME"):
        return Path(home).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("demine", appauthor=False)


def store_address() -> Path | str:
    """The SQLite file, or a database URL."""
    return os.environ.get("DEMINE_DATABASE_URL") or data_folder() / "demine.db"
