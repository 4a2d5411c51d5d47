"""Opening the database without ever harming it, and naming what is wrong with it."""

import os
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import sqlalchemy as sa

from demine.store import schema
from demine.store.entry import StaleError, StoreError

BUSY_SECONDS = 10.0
CHECKED_BYTES = 16 << 20
"""Up to this size a file is checked whole before the first write. Beyond it that would be felt,
and SQLite still stops at any damaged page that it meets."""

_MIGRATION_LOCK = 0x64656D696E65
_SQLITE_FAULTS = {
    sqlite3.SQLITE_CORRUPT: "is corrupt",
    sqlite3.SQLITE_NOTADB: "is corrupt, or not a database",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_BUSY: "is locked by another program",
}


class Database:
    """Transactions on SQLite or PostgreSQL. Every fault comes out as a `StoreError`."""

    def __init__(self, address: Path | str) -> None:
        self._name = "that DEMINE_DATABASE_URL names"
        self._is_read_only = False
        self._is_ready_to_write = False
        # Threads queue here: SQLite's own waiting sleeps in steps of milliseconds.
        self._sqlite_writer = Lock()
        with self._faults_named():
            self._file = address if isinstance(address, Path) else _sqlite_file(address)
            if self._file:
                self._name = str(self._file)
                self._is_read_only = _is_read_only(self._file)
                self._engine = _sqlite_engine(self._file, self._is_read_only)
            else:
                url = sa.make_url(str(address))
                self._name = url.render_as_string(hide_password=True).partition("?")[0]
                self._engine = _postgres_engine(url)
            try:
                self._bring_up_to_date()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._faults_named(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is committed when the block ends."""
        with self._faults_named(), self._transaction() as connection:
            yield connection

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        if not self._file:
            with self._engine.begin() as connection:
                yield connection
            return
        with self._sqlite_writer, self._engine.begin() as connection:
            if not self._is_ready_to_write:
                self._prepare_sqlite(connection, self._file)
            # Taking the lock first makes a second writer wait, where upgrading a read would fail.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _prepare_sqlite(self, connection: sa.Connection, file: Path) -> None:
        if self._is_read_only:
            raise StoreError(_SQLITE_FAULTS[sqlite3.SQLITE_READONLY])
        is_small = file.stat().st_size <= CHECKED_BYTES
        if is_small and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise StoreError(_SQLITE_FAULTS[sqlite3.SQLITE_CORRUPT])
        _switch_to_wal(connection)
        self._is_ready_to_write = True

    def _bring_up_to_date(self) -> None:
        with self._engine.connect() as connection:
            version = self._version(connection)
        if version == schema.VERSION:
            return
        from demine.store.upgrade import refuse_if_newer, upgrade

        refuse_if_newer(version)
        with self._transaction() as connection:
            if not self._file:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            upgrade(connection)

    def _version(self, connection: sa.Connection) -> str | None:
        tables = sa.inspect(connection).get_table_names()
        if "alembic_version" in tables:
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if tables and self._file:
            raise StoreError("is another program's database")
        return None

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        try:
            yield
        except StaleError:
            raise
        except (StoreError, sa.exc.SQLAlchemyError, OSError, ValueError) as fault:
            raise StoreError(f"the store {self._name} {_describe(fault)}") from fault


def _describe(fault: Exception) -> str:
    if isinstance(fault, StoreError):
        return str(fault)
    if isinstance(fault, OSError):
        return f"cannot be opened: {fault.strerror}"
    cause = getattr(fault, "orig", fault)
    first_line = str(cause).strip().partition("\n")[0]
    return _SQLITE_FAULTS.get(_sqlite_code(fault), f"cannot be used: {first_line}")


def _sqlite_code(fault: Exception) -> int:
    """SQLite's primary result code, or 0 for any other fault."""
    return getattr(getattr(fault, "orig", None), "sqlite_errorcode", 0) & 0xFF


def _sqlite_file(address: str) -> Path | None:
    url = sa.make_url(address)
    return Path(url.database).absolute() if url.drivername == "sqlite" and url.database else None


def _is_read_only(file: Path) -> bool:
    # The mode bits count too: root may write anything, but was told not to.
    return any(
        path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR)
        for path in (file, file.parent)
    )


def _sqlite_engine(file: Path, is_read_only: bool) -> sa.Engine:
    file.parent.mkdir(parents=True, exist_ok=True)
    options = ""
    if is_read_only:
        if not file.exists():
            raise StoreError("cannot be made: its folder is read-only")
        # Without `immutable`, even reading would create files beside it.
        options = "?mode=ro" if Path(f"{file}-wal").exists() else "?immutable=1"

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            file.as_uri() + options,
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            # With a write-ahead log, NORMAL survives a killed process without a flush a move.
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    return sa.create_engine("sqlite://", creator=connect, poolclass=sa.QueuePool)


def _switch_to_wal(connection: sa.Connection) -> None:
    # SQLite does not wait for this one statement's lock, so two first games could collide.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
        except sa.exc.OperationalError as fault:
            if _sqlite_code(fault) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def _postgres_engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise StoreError("is not supported: the URL must start with postgresql://")
    try:
        return sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": int(BUSY_SECONDS)},
        )
    except ImportError:
        raise StoreError("needs demine's `postgres` extra, which is not installed") from None
