"""Starting games, moving in them and asking for help."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Path, Request
from fastapi.concurrency import run_in_threadpool

from demine.engine.errors import DemineError, NoBoardError
from demine.engine.game import Game
from demine.engine.move import Action
from demine.engine.rules import MODES
from demine.engine.size import Size
from demine.frontends.web import limits, models
from demine.frontends.web.models import BombermanGame, GameState
from demine.frontends.web.services import Caller
from demine.session import aid
from demine.session.choice import Choice
from demine.session.hosted import Board, Command, Control, HostedGame, NeedsBoard
from demine.session.names import sentence

T = TypeVar("T")
GameId = Annotated[int, Path(ge=1, lt=2**31)]

_ACTIONS: dict[str, Action | Control] = {action.value: action for action in (*Action, *Control)}

router = APIRouter(prefix="/games")


@router.post("/{game_id}/moves")
async def move(request: Request, game_id: GameId, body: models.Moves) -> GameState:
    """Applies numbered moves in order, and answers once they are committed.

    Moves numbered below `next_move` were applied before and are passed over, so resending is safe.
    Send again whatever the answer's `next_move` does not cover. A gap in the numbers is a 409.
    """
    caller = Caller(request)
    commands = [Command(_ACTIONS[m.action], m.cell and models.cell(m.cell)) for m in body.moves]

    def obey(game: HostedGame, board: Board | None = None, notice: str | None = None) -> GameState:
        game.obey(body.first, commands, board)
        return GameState.of(game, notice)

    try:
        return await caller.with_game(game_id, obey)
    except NeedsBoard as need:
        layout = notice = None
        try:
            layout = await caller.solve(partial(need.make, limits.GENERATOR_SECONDS))
        except NoBoardError as fault:
            notice = sentence(fault)
        board = Board(need.start, layout)
        return await caller.with_game(game_id, partial(obey, board=board, notice=notice))


@router.post("", status_code=201)
async def start_game(request: Request, body: models.NewGame) -> GameState:
    choice = Choice(Size(body.rows, body.cols, body.mines), MODES[body.mode], body.no_guess)
    caller = Caller(request)
    game_id = await run_in_threadpool(caller.lobby.start, caller.player, choice)
    return await caller.with_game(game_id, GameState.of)


@router.post("/shared", status_code=201)
async def start_shared_game(request: Request, body: models.SharedGame) -> GameState:
    """Plays a share code, unranked. Its first cell is open already."""
    caller, rules = Caller(request), MODES[body.mode]
    game_id = await run_in_threadpool(caller.lobby.start_shared, caller.player, body.code, rules)
    return await caller.with_game(game_id, GameState.of)


@router.post("/daily", status_code=201)
async def start_daily_game(request: Request) -> GameState:
    """Starts today's ranked try and its clock, or returns to it. Once it has ended: practice."""
    caller = Caller(request)
    game_id = await run_in_threadpool(caller.lobby.start_daily, caller.player)
    return await caller.with_game(game_id, GameState.of)


@router.post("/bomberman", status_code=201)
async def start_bomberman(request: Request) -> BombermanGame:
    caller = Caller(request)
    game_id = await run_in_threadpool(caller.lobby.start_bomberman, caller.player)
    return await caller.with_game(game_id, BombermanGame.of)


@router.get("/{game_id}")
async def read_game(request: Request, game_id: GameId) -> GameState:
    return await Caller(request).with_game(game_id, GameState.of)


@router.post("/{game_id}/hint")
async def hint(request: Request, game_id: GameId, body: models.HintRequest) -> models.Advice:
    """The next move and its reason. The game becomes unranked."""
    caller, near = Caller(request), body.near and models.cell(body.near)

    def prepare(game: Game) -> Callable[[], models.Advice]:
        if game.is_over:
            raise DemineError("the game is over")
        job = aid.hint_job(game, near, limits.SOLVER_STEPS)
        return lambda: models.Advice.of(job())

    return await caller.solve(await _assist(caller, game_id, prepare))


@router.post("/{game_id}/odds")
async def odds(request: Request, game_id: GameId) -> models.Odds:
    """Each closed cell's chance of a mine. The game becomes unranked."""
    caller = Caller(request)
    job = await _assist(caller, game_id, partial(aid.odds_job, steps=limits.SOLVER_STEPS))
    return models.Odds.of(await caller.solve(job))


@router.post("/{game_id}/share")
async def share(request: Request, game_id: GameId) -> models.ShareCode:
    """A code for this board. It holds the layout, so a running game becomes unranked."""
    return models.ShareCode(code=await _assist(Caller(request), game_id, aid.share_code))


async def _assist(caller: Caller, game_id: int, prepare: Callable[[Game], T]) -> T:
    """Commits that the game is unranked before any help can leave the server."""

    def work(hosted: HostedGame) -> T:
        hosted.mark_assisted()
        return prepare(hosted.game)

    return await caller.with_game(game_id, work)
