"""A player's visit, nickname and statistics, and the leaderboards."""

from dataclasses import asdict
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from demine.engine.rules import MODES
from demine.engine.size import PRESETS
from demine.frontends.web import limits, models
from demine.frontends.web.progress_models import Progress
from demine.frontends.web.services import Caller
from demine.session.choice import MAX_SCREEN_SIDE, Choice
from demine.session.lobby import DAILY_SIZE, today
from demine.session.names import parse_name
from demine.session.progress import progress

router = APIRouter()


@router.get("/visit")
async def visit(request: Request) -> models.Visit:
    """All that a page needs to begin."""
    caller, day = Caller(request), today()
    lobby, player = caller.lobby, caller.player

    def read() -> tuple[str | None, bool, int | None]:
        has_tried = lobby.store.daily_try(player, day) is not None
        return lobby.store.nickname(player), has_tried, lobby.running_game(player)

    nickname, has_tried, game_id = await run_in_threadpool(read)
    return models.Visit(
        nickname=nickname,
        game=None if game_id is None else await caller.with_game(game_id, models.GameState.of),
        presets={name: models.BoardSize(**asdict(size)) for name, size in PRESETS.items()},
        max_side=MAX_SCREEN_SIDE,
        daily=models.Daily(**asdict(DAILY_SIZE), day=day, tried=has_tried),
    )


@router.put("/nickname")
def set_nickname(request: Request, body: models.Nickname) -> models.Nickname:
    """Lists the player's ranked wins, past and future, under this name."""
    caller, nickname = Caller(request), parse_name(body.nickname)
    caller.lobby.store.rename(caller.player, nickname)
    return models.Nickname(nickname=nickname)


@router.get("/statistics")
async def statistics(request: Request) -> Progress:
    """The player's results on each board, and the patterns that they miss."""
    caller = Caller(request)
    found = await caller.solve(
        lambda: progress(caller.log, caller.player, modes=MODES, seconds=limits.STATISTICS_SECONDS)
    )
    return Progress.model_validate(found, from_attributes=True)


@router.get("/leaderboards/daily")
def daily_leaderboard(request: Request) -> list[models.Leader]:
    caller = Caller(request)
    return _leaders(caller, caller.lobby.daily_leaders())


@router.get("/leaderboards/{preset}")
def leaderboard(
    request: Request,
    preset: Literal["mini", "beginner", "intermediate", "expert"],
    mode: models.Mode = "classic",
    no_guess: bool = False,
) -> list[models.Leader]:
    """Each named player's best ranked time, fastest first."""
    caller = Caller(request)
    return _leaders(caller, caller.lobby.leaders(Choice(PRESETS[preset], MODES[mode], no_guess)))


def _leaders(caller: Caller, found: list[tuple[str, str, int]]) -> list[models.Leader]:
    return [
        models.Leader(nickname=nickname, ms=ms, is_you=player == caller.player)
        for player, nickname, ms in found
    ]
