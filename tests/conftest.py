"""Fixtures for every test: a private data folder, and a real PostgreSQL on request."""

import os
import shutil
import subprocess
import tempfile
import time
import uuid
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, settings

from tests.support.programs import need

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# The shell stops the server when its standard input closes, which happens even if pytest is killed.
SERVE_UNTIL_END_OF_INPUT = """
"$1" -D "$2/data" -k "$2" -c listen_addresses= -c fsync=off >"$2/log" 2>&1 &
read -r _
kill -QUIT $!
wait
rm -rf "$2"
"""


def pytest_collection_modifyitems(items):
    """tmux, X and a browser keep their own time, so their tests get a second, reported, try."""
    for item in items:
        if any(part in item.nodeid.partition("::")[0] for part in ("tmux", "window", "browser/")):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """This test's own empty DEMINE_HOME, with the developer's settings out of the way."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DEMINE_HOME", str(folder))
    for name in ("DEMINE_DATABASE_URL", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def postgres_url(postgres_server):
    """The URL of a new, empty PostgreSQL database."""
    programs, socket_folder = postgres_server
    name = f"test_{uuid.uuid4().hex}"
    subprocess.run([programs / "createdb", "-h", socket_folder, "-U", "postgres", name], check=True)
    return f"postgresql://postgres@/{name}?host={quote(str(socket_folder))}"


@pytest.fixture(scope="session")
def postgres_server():
    """A throwaway server on a Unix socket: the folders of its programs and of its socket."""
    programs = Path(need("initdb")).resolve().parent
    # pytest's own folders are closed to other users, and can be too long for a socket's path.
    folder = Path(tempfile.mkdtemp(prefix="demine-pg-", dir="/tmp"))
    as_owner = {"cwd": folder}
    if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
        shutil.chown(folder, "postgres")
        as_owner |= {"user": "postgres", "group": "postgres", "extra_groups": []}
    options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
    serve = ["sh", "-c", SERVE_UNTIL_END_OF_INPUT, "sh", programs / "postgres", folder]
    try:
        subprocess.run([programs / "initdb", *options, "data"], check=True, **as_owner)
        with subprocess.Popen(serve, stdin=subprocess.PIPE, start_new_session=True, **as_owner):
            _wait_until_ready(programs, folder)
            yield programs, folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _wait_until_ready(programs, folder):
    deadline = time.monotonic() + 60
    while subprocess.run([programs / "pg_isready", "-q", "-h", folder]).returncode != 0:
        if time.monotonic() > deadline:
            pytest.fail(f"PostgreSQL did not start:\n{(folder / 'log').read_text()}")
        time.sleep(0.05)
