import pytest


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, home):
    """Where an empty store is, on each kind of database."""
    if request.param == "sqlite":
        return home / "demine.db"
    return request.getfixturevalue("postgres_url")
