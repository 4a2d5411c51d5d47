"""The application that each worker runs."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError

from demine.engine.errors import DemineError
from demine.frontends.web import game_routes, pages, player_routes
from demine.frontends.web.clerk import Clerk
from demine.frontends.web.guard import Guard, Refusal
from demine.frontends.web.models import Problem
from demine.frontends.web.services import Caller, Services
from demine.frontends.web.solver_pool import SolverPool
from demine.session.hosted import NoSuchGame, OutOfOrder
from demine.session.lobby import Lobby
from demine.session.names import sentence
from demine.store.entry import StoreError
from demine.store.hosted import HostedStore

API = "/api/v1"
HOSTS_VARIABLE = "_DEMINE_HOSTS"
"""How the command tells its workers which host names to answer to."""

_TIDY_SECONDS = 600
_STATUSES: dict[type, int] = {NoSuchGame: 404, OutOfOrder: 409}
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning}
    for status, meaning in {
        400: "The Host is not allowed, or the body cannot be read.",
        403: "The request comes from another site.",
        404: "The player has no such game.",
        409: "A move before this one is missing.",
        413: "The body is too large.",
        422: "The request is not valid.",
        429: "Too many requests, or the solver is busy.",
        503: "The database cannot be reached. Try again.",
    }.items()
}

_log = logging.getLogger("uvicorn.error")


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
    for router in (game_routes.router, player_routes.router):
        app.include_router(router, prefix=API, responses=_PROBLEMS)
    app.get("/health", responses=_PROBLEMS)(health)
    app.include_router(pages.router)
    for kind in (Refusal, DemineError, RequestValidationError, StoreError):
        app.add_exception_handler(kind, _answer_fault)
    app.add_middleware(Guard, hosts=os.environ.get(HOSTS_VARIABLE, "").split())
    return app


def health(request: Request) -> dict[str, str]:
    """Answers 200 while the database takes writes."""
    Caller(request).lobby.store.check()
    return {"status": "ok"}


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
    with closing(HostedStore()) as store:
        lobby = Lobby(store)
        tidying = asyncio.create_task(_tidy_for_ever(lobby))
        yield {"services": Services(lobby, Clerk(store), SolverPool())}
        tidying.cancel()


async def _tidy_for_ever(lobby: Lobby) -> None:
    while True:
        try:
            await run_in_threadpool(lobby.tidy)
        except StoreError as fault:
            _log.error("%s", fault)
        await asyncio.sleep(_TIDY_SECONDS)


async def _answer_fault(_: Request, fault: Exception) -> Response:
    match fault:
        case Refusal():
            refusal = fault
        case RequestValidationError():
            first = fault.errors()[0]
            place = ".".join(map(str, first["loc"][1:])) or "the body"
            refusal = Refusal(422, f"{place}: {first['msg']}.")
        case StoreError():
            # Its message names the database, which is the operator's business alone.
            _log.error("%s", fault)
            refusal = Refusal(503, "The game cannot be saved just now.")
        case _:
            status = _STATUSES.get(type(fault), 422)
            refusal = Refusal(status, sentence(fault))
    return refusal.response()
