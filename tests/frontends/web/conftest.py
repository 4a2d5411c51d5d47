import subprocess
from urllib.parse import quote

import pytest

from tests.support.players import open_site


@pytest.fixture(scope="session")
def sqlite_site(tmp_path_factory):
    with open_site(tmp_path_factory.mktemp("site") / "demine.db") as site:
        yield site


@pytest.fixture(scope="session")
def postgres_site(postgres_server):
    programs, folder = postgres_server
    subprocess.run([programs / "createdb", "-h", folder, "-U", "postgres", "site"], check=True)
    with open_site(f"postgresql://postgres@/site?host={quote(str(folder))}", workers=2) as site:
        yield site


@pytest.fixture(params=["sqlite", "postgres"])
def any_site(request):
    """A server that tests share, on each kind of database. PostgreSQL's has two workers."""
    return request.getfixturevalue(f"{request.param}_site")
