"""Slow work, kept away from the moves."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from demine.frontends.web import limits
from demine.frontends.web.guard import Refusal

T = TypeVar("T")

_QUEUE_SECONDS = 2.0


class SolverPool:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(limits.SOLVER_JOBS, "solver")
        self._free = asyncio.Semaphore(limits.SOLVER_JOBS)
        self._busy_players: set[str] = set()

    async def run(self, player: str, job: Callable[[], T]) -> T:
        if player in self._busy_players:
            raise Refusal(429, "The solver is still at work on your last request.")
        self._busy_players.add(player)
        try:
            try:
                await asyncio.wait_for(self._free.acquire(), _QUEUE_SECONDS)
            except TimeoutError:
                raise Refusal(429, "The solver is busy. Try again in a moment.") from None
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, job)
            finally:
                self._free.release()
        finally:
            self._busy_players.remove(player)
