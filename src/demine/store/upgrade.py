"""Bringing an older store up to the current schema."""

from importlib.resources import files
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from demine.store.entry import StoreError


def refuse_if_newer(version: str | None) -> None:
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    if version is not None and version not in {script.revision for script in scripts}:
        raise StoreError("is from a newer version of demine")


def upgrade(connection: sa.Connection, target: str = "head") -> None:
    """Runs the missing migrations inside the connection's transaction: all or nothing."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, target)


def _config() -> Config:
    folder = Path(str(files("demine.store") / "migrations" / "env.py")).parent
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
