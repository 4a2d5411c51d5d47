"""What cannot be provoked from outside the server."""

import asyncio
from contextlib import closing

import pytest

from demine.frontends.web import limits
from demine.frontends.web.clerk import Clerk
from demine.frontends.web.guard import Guard
from demine.session.choice import Choice
from demine.session.hosted import HostedGame
from demine.session.lobby import Lobby
from demine.store.hosted import HostedStore


def test_a_fault_in_one_game_spares_the_others_in_its_transaction():
    async def both(clerk, broken, sound):
        return await asyncio.gather(
            clerk.do(broken, "ann", lambda game: (game.mark_assisted(), 1 / 0)),
            clerk.do(sound, "ann", HostedGame.mark_assisted),
            return_exceptions=True,
        )

    with closing(HostedStore()) as store:
        ids = [Lobby(store).start("ann", Choice()) for _ in range(2)]
        fault, result = asyncio.run(both(Clerk(store), *ids))
        assert (type(fault), result) == (ZeroDivisionError, None)
        with store.ledger(ids) as ledger:
            assert [ledger.games[at].entry.summary.assisted for at in ids] == [False, True]


@pytest.mark.parametrize(("address", "allowed"), [("192.0.2.1", 20), ("127.0.0.1", 30)])
def test_new_cookies_do_not_lift_an_addresss_limit_unless_it_is_a_proxy(
    monkeypatch, address, allowed
):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0)
    monkeypatch.setattr(limits, "REQUEST_BURST", 2)
    passed = []

    async def app(scope, *_):
        passed.append(scope)

    async def ignore(_):
        pass

    guard = Guard(app, hosts=[])
    for number in range(30):
        headers = [(b"host", b"localhost"), (b"cookie", b"demine=%032d" % number)]
        scope = {"type": "http", "path": "/", "headers": headers, "client": (address, 1)}
        asyncio.run(guard(scope, None, ignore))
    assert len(passed) == allowed
