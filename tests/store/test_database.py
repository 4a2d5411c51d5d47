import resource
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from demine.store import schema
from demine.store.database import Database
from demine.store.entry import Result, StoreError, Summary
from demine.store.games import Store

SUMMARY = Summary("classic", "mini", Result.WON, 8, 8, ms=1)


def add_a_game(address):
    with closing(Store(address)) as store:
        store.add(SUMMARY, {"padding": "." * 20_000}, [])


def run_sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.fixture
def file(home):
    add_a_game(home / "demine.db")
    return home / "demine.db"


def test_the_migrations_build_exactly_the_stated_schema(address):
    with closing(Database(address)) as database, database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.VERSION
        assert compare_metadata(context, schema.metadata) == []


def test_an_up_to_date_store_does_not_load_alembic(file):
    code = "import sys, demine.store.games as g; g.Store(); print('alembic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def not_a_database(file):
    file.write_bytes(b"my diary\n" * 500)


def cut_short(file):
    file.write_bytes(file.read_bytes()[:9000])


def damaged_inside(file):
    data = file.read_bytes()
    file.write_bytes(data[:-12_288] + b"\xff" * 4096 + data[-8192:])


def newer(file):
    run_sql(file, "UPDATE alembic_version SET version_num = '9999'")


def foreign(file):
    file.unlink()
    run_sql(file, "CREATE TABLE recipes (name)")


def read_only(file):
    file.chmod(0o444)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (not_a_database, "corrupt"),
        (cut_short, "corrupt"),
        (damaged_inside, "corrupt"),
        (newer, "newer version"),
        (foreign, "another program"),
        (read_only, "read-only"),
    ],
)
def test_an_unusable_store_is_named_and_never_written(file, harm, cause):
    harm(file)
    before = file.read_bytes()
    with pytest.raises(StoreError, match=cause):
        add_a_game(file)
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]


def test_a_read_only_store_can_still_be_read(file):
    read_only(file)
    with closing(Store(file)) as store:
        assert [entry.summary for entry in store.history()] == [SUMMARY]


def test_a_full_disk_is_named_and_loses_nothing(file):
    code = """if True:
        from demine.store.entry import *
        from demine.store.games import Store
        try:
            Store().add(Summary("classic", "mini", Result.WON, 8, 8, 1), {"": "." * 999_999}, [])
        except StoreError as fault:
            print(fault)
    """

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    said = subprocess.check_output([sys.executable, "-c", code], preexec_fn=limit_file_size)
    assert b"disk is full" in said
    with closing(Store(file)) as store:
        assert len(list(store.history())) == 1


def test_a_file_in_the_folders_place_is_named(home):
    (home / "taken").write_text("")
    with pytest.raises(StoreError, match="cannot be opened"):
        Store(home / "taken" / "demine.db")


@pytest.mark.parametrize("url", ["nonsense", "mysql://me:secret@/games"])
def test_a_bad_url_is_named_without_its_password(url):
    with pytest.raises(StoreError) as caught:
        Store(url)
    assert "secret" not in str(caught.value)
