"""What a request's handler works with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from fastapi import Request

from demine.frontends.web.clerk import Clerk
from demine.frontends.web.solver_pool import SolverPool
from demine.session.hosted import HostedGame
from demine.session.lobby import Lobby
from demine.store.games import Store

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    """One set a worker."""

    lobby: Lobby
    clerk: Clerk
    solver: SolverPool
    log: Store


class Caller:
    """The services, on behalf of one request's player.

    Handlers make it themselves: as a FastAPI dependency it would cost more than a move does.
    """

    def __init__(self, request: Request) -> None:
        self.player: str = request.scope["player"]
        self._services: Services = request.scope["state"]["services"]
        self.lobby = self._services.lobby
        self.log = self._services.log

    async def with_game(self, game_id: int, work: Callable[[HostedGame], T]) -> T:
        return await self._services.clerk.do(game_id, self.player, work)

    async def solve(self, job: Callable[[], T]) -> T:
        return await self._services.solver.run(self.player, job)
