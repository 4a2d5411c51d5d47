"""Reviewing ended games and replay files. The page keeps the review, so no worker has to."""

import time
from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.requests import ClientDisconnect

from demine.engine.errors import DemineError
from demine.engine.record import Record
from demine.formats.replays import read_record
from demine.frontends.web import limits
from demine.frontends.web.game_routes import GameId
from demine.frontends.web.guard import Refusal
from demine.frontends.web.models import GameState, Odds
from demine.frontends.web.review_models import Moment, Review
from demine.frontends.web.services import Caller
from demine.session import aid
from demine.session.hosted import HostedGame

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

router = APIRouter()


@router.get("/games/{game_id}/review")
async def review_game(request: Request, game_id: GameId) -> Review:
    """Judges each move of a game that has ended."""
    caller = Caller(request)
    record = await caller.with_game(game_id, HostedGame.record)
    return await caller.solve(lambda: review_in_time(record))


@router.post("/reviews", openapi_extra={"requestBody": {"required": True, "content": _BYTES}})
async def review_replay(
    request: Request, name: Annotated[str, Query(max_length=255)] = "replay"
) -> Review:
    """Judges each move of the replay file that is the body. Nothing is stored."""
    try:
        data = await request.body()
    except ClientDisconnect:
        raise Refusal(400, "The file did not arrive whole.") from None
    return await Caller(request).solve(lambda: review_in_time(read_record(data, name)))


@router.post("/reviews/odds")
async def review_odds(request: Request, body: Moment) -> Odds:
    """Each closed cell's chance of a mine, on what the player could see then."""
    return await Caller(request).solve(
        lambda: Odds.of(aid.odds_job(body.record().game(), limits.SOLVER_STEPS)())
    )


@router.post("/reviews/play", status_code=201)
async def play_on(request: Request, body: Moment) -> GameState:
    """Starts an unranked game from there, less any move that ended the game."""
    caller = Caller(request)
    game_id = await caller.solve(lambda: caller.lobby.play_on(caller.player, body.record()))
    return await caller.with_game(game_id, GameState.of)


def review_in_time(record: Record, seconds: float = limits.REVIEW_SECONDS) -> Review:
    deadline = time.monotonic() + seconds

    def check() -> None:
        if time.monotonic() >= deadline:
            raise DemineError(
                f"this game takes over {seconds:g} seconds to review; `demine review` has no limit"
            )

    return Review.of(record, check)
