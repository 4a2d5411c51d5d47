"""`demine stats`"""

import time
from contextlib import closing
from datetime import UTC, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from demine.cli.options import Json, ModeName, Preset, refuse_beside
from demine.engine.size import preset as preset_size

if TYPE_CHECKING:
    from demine.session.progress import BoardProgress, Progress

_DAY_SECONDS = 24 * 60 * 60


class MineGame(StrEnum):
    CAMPAIGN = "campaign"
    CLASSIC = "classic"
    FLAGS = "flags"
    BOMBERMAN = "bomberman"


def stats(
    game: Annotated[
        MineGame | None, typer.Option(case_sensitive=False, help="Only this game.")
    ] = None,
    mode: Annotated[
        ModeName | None, typer.Option(case_sensitive=False, help="The same as --game.")
    ] = None,
    preset: Preset = None,
    days: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=100_000, help="Only the last N days.")
    ] = None,
    last: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=100_000, help="Chart a board's last N games. [default: 100]"
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Chart win rate, times and 3BV/s, and show the patterns missed most."""
    import json

    from demine.frontends.line.stats import print_progress
    from demine.session.progress import CHARTED, progress
    from demine.store.games import Store

    if game:
        refuse_beside("--game", mode=mode)
    chosen = game or mode
    board = None if preset is None else preset_size(preset).name
    since = None if days is None else time.time() - days * _DAY_SECONDS
    modes = [name.value for name in ([chosen] if chosen else MineGame)]
    with closing(Store()) as store:
        found = progress(store, modes=modes, board=board, since=since, charted=last or CHARTED)
    if as_json:
        print(json.dumps(_fields(found)))
    elif found.boards:
        print_progress(found)
    else:
        print("No such games yet." if chosen or board or days else "No games yet.")


def _fields(found: "Progress") -> dict[str, object]:
    return {
        "boards": [_board_fields(board) for board in found.boards],
        "missed": [
            {"name": each.name, "count": each.count, "id": each.game_id, "example": each.example}
            for each in found.missed
        ],
        "reviewed_games": found.reviewed_games,
    }


def _board_fields(board: "BoardProgress") -> dict[str, object]:
    def game(game_id: int, played_at: float) -> dict[str, object]:
        date = datetime.fromtimestamp(played_at, UTC).isoformat(timespec="seconds")
        return {"id": game_id, "played_at": date}

    return {
        "game": board.mode,
        "variant": board.board,
        "games": board.games,
        "wins": board.wins,
        "losses": board.losses,
        "win_rate": board.win_rate,
        "best_seconds": board.best_seconds,
        "form": [game(at.game_id, at.played_at) | {"win_rate": at.win_rate} for at in board.form],
        "times": [
            game(win.game_id, win.played_at)
            | {"seconds": win.seconds, "bbbv_per_second": win.bbbv_per_second}
            for win in board.times
        ],
    }
