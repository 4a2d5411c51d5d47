"""The way of a move to its handler, past FastAPI's routing, which costs more than the move."""

import re

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from demine.frontends.web import faults, game_routes
from demine.frontends.web.models import Moves

_FAULTS = (*faults.EXPECTED, ValidationError)


class MoveShortcut:
    """The same handler, model and faults as the route, which still takes any unusual id."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app = app
        self._path = re.compile(rf"{prefix}/games/([1-9][0-9]{{0,8}})/moves")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and self._path.fullmatch(scope["path"])
        if not found:
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            moves = Moves.model_validate_json(await request.body())
            state = await game_routes.move(request, int(found[1]), moves)
            response = Response(state.model_dump_json(), media_type="application/json")
        except ClientDisconnect:
            return
        except _FAULTS as fault:
            response = await faults.answer(request, fault)
        await response(scope, receive, send)
