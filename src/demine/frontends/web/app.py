"""The application that each worker runs."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool

from demine.frontends.web import faults, game_routes, pages, player_routes, review_routes
from demine.frontends.web.clerk import Clerk
from demine.frontends.web.guard import Guard
from demine.frontends.web.services import Caller, Services
from demine.frontends.web.shortcut import MoveShortcut
from demine.frontends.web.solver_pool import SolverPool
from demine.session.lobby import Lobby
from demine.store.entry import StoreError
from demine.store.games import Store
from demine.store.hosted import HostedStore

API = "/api/v1"
HOSTS_VARIABLE = "_DEMINE_HOSTS"
"""How the command tells its workers which host names to answer to."""

_TIDY_SECONDS = 600


def create_app() -> FastAPI:
    app = FastAPI(
        title="demine",
        version="1",
        summary="Games belong to the cookie that the server sets. Cells are [row, col] from 1.",
        lifespan=_lifespan,
        # The interactive pages would load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
    )
    for router in (game_routes.router, player_routes.router, review_routes.router):
        app.include_router(router, prefix=API, responses=faults.PROBLEMS)
    app.get("/health", responses=faults.PROBLEMS)(health)
    app.include_router(pages.router)
    for kind in faults.EXPECTED:
        app.add_exception_handler(kind, faults.answer)
    # The last one added is the first that a request meets.
    app.add_middleware(MoveShortcut, prefix=API)
    app.add_middleware(Guard, hosts=os.environ.get(HOSTS_VARIABLE, "").split())
    return app


def health(request: Request) -> dict[str, str]:
    """Answers 200 while the database takes writes."""
    Caller(request).lobby.store.check()
    return {"status": "ok"}


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
    with closing(HostedStore()) as store, closing(Store()) as log:
        lobby = Lobby(store)
        tidying = asyncio.create_task(_tidy_for_ever(lobby))
        yield {"services": Services(lobby, Clerk(store), SolverPool(), log)}
        tidying.cancel()


async def _tidy_for_ever(lobby: Lobby) -> None:
    while True:
        try:
            await run_in_threadpool(lobby.tidy)
        except StoreError as fault:
            faults.log.error("%s", fault)
        await asyncio.sleep(_TIDY_SECONDS)
