"""Doing what requests ask of their games, many to a transaction."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from demine.frontends.web import limits
from demine.frontends.web.guard import Refusal
from demine.frontends.web.limits import RateLimit
from demine.session.hosted import HostedGame
from demine.store.hosted import HostedStore, Ledger, LedgerFault

T = TypeVar("T")

_MOST_IN_A_BATCH = 256


class _Errand(NamedTuple):
    game_id: int
    player: str
    arrived_at: float
    work: Callable[[HostedGame], Any]
    answer: "asyncio.Future[Any]"


class Clerk:
    """Whatever arrives during one commit shares the next, so load makes each move cheaper.

    Nothing is answered before its transaction has committed.
    """

    def __init__(self, store: HostedStore) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "clerk")
        self._waiting: list[_Errand] = []
        self._running: asyncio.Task[None] | None = None
        self._work = RateLimit(limits.WORK_MS_PER_SECOND, limits.WORK_MS_BURST)

    async def do(self, game_id: int, player: str, work: Callable[[HostedGame], T]) -> T:
        """If `work` raises, nothing that it did is saved."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Errand(game_id, player, time.time(), work, answer))
        if self._running is None:
            self._running = asyncio.create_task(self._run())
        return await answer

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch = self._take_batch()
            try:
                outcomes = await loop.run_in_executor(self._thread, self._transact, batch)
            except Exception as fault:
                outcomes = [fault] * len(batch)
            for errand, outcome in zip(batch, outcomes, strict=True):
                if errand.answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    errand.answer.set_exception(outcome)
                else:
                    errand.answer.set_result(outcome)
        self._running = None

    def _take_batch(self) -> list[_Errand]:
        """At most one errand a game, since each must see what the last one saved."""
        batch: dict[int, _Errand] = {}
        later = []
        for errand in self._waiting:
            if errand.game_id in batch or len(batch) == _MOST_IN_A_BATCH:
                later.append(errand)
            else:
                batch[errand.game_id] = errand
        self._waiting = later
        return list(batch.values())

    def _transact(self, batch: list[_Errand]) -> list[Any]:
        with self._store.ledger([errand.game_id for errand in batch]) as ledger:
            return [self._outcome(ledger, errand) for errand in batch]

    def _outcome(self, ledger: Ledger, errand: _Errand) -> Any:
        """The errand's result or its exception: one player's fault must not fail the others."""
        if not self._work.allows(errand.player):
            return Refusal(429, "Your games are taking too much work. Try again in a moment.")
        started = time.thread_time()
        try:
            game = HostedGame(ledger, errand.game_id, errand.player, errand.arrived_at)
            outcome = errand.work(game)
            game.save()
        except LedgerFault:
            raise
        except Exception as fault:
            outcome = fault
        self._work.charge(errand.player, (time.thread_time() - started) * 1000)
        return outcome
