"""How each fault is answered: a status, and a sentence fit to show to a player."""

import logging
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from demine.engine.errors import DemineError
from demine.frontends.web.guard import Refusal
from demine.frontends.web.models import Problem
from demine.session.hosted import NoSuchGame, OutOfOrder
from demine.session.names import sentence
from demine.store.entry import StoreError

EXPECTED = (Refusal, DemineError, RequestValidationError, StoreError)
PROBLEMS: dict[int | str, dict[str, Any]] = {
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

_STATUSES: dict[type, int] = {NoSuchGame: 404, OutOfOrder: 409}

log = logging.getLogger("uvicorn.error")


async def answer(_: Request, fault: Exception) -> Response:
    match fault:
        case Refusal():
            refusal = fault
        case RequestValidationError() | ValidationError():
            refusal = Refusal(422, _first_error(fault))
        case StoreError():
            # Its message names the database, which is the operator's business alone.
            log.error("%s", fault)
            refusal = Refusal(503, "The game cannot be saved just now.")
        case _:
            refusal = Refusal(_STATUSES.get(type(fault), 422), sentence(fault))
    return refusal.response()


def _first_error(fault: RequestValidationError | ValidationError) -> str:
    first = fault.errors()[0]
    if first["type"] == "json_invalid":
        return "The body is not valid JSON."
    # FastAPI starts a place with the part of the request that it is in.
    place = first["loc"][isinstance(fault, RequestValidationError) :]
    return f"{'.'.join(map(str, place)) or 'The body'}: {first['msg']}."
