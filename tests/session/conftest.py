import pytest

from demine.session.keeper import Keeper


@pytest.fixture
def keeper():
    with Keeper() as keeper:
        yield keeper


@pytest.fixture
def wait(monkeypatch):
    """Moves the games' clocks on by some seconds; they stand still otherwise."""
    now = [0.0]
    monkeypatch.setattr("demine.session.stopwatch.monotonic", lambda: now[0])

    def wait(seconds):
        now[0] += seconds

    return wait
