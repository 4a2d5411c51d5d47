"""`demine web`"""

from typing import Annotated

import typer

from demine.cli import options
from demine.cli.failure import EXIT_FAILED, fail
from demine.cli.launch import Launch, chosen_launch
from demine.engine.errors import DemineError


def web(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 is everywhere.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    workers: Annotated[int, typer.Option(metavar="N", min=1, max=64, help="Processes.")] = 1,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open the game in a browser.")
    ] = False,
    allowed_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A public name of this site. May be repeated."),
    ] = None,
    preset: options.Preset = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    mode: options.Mode = None,
    no_guess: options.NoGuess = False,
    board: options.Board = None,
) -> None:
    """Play in a browser, or run a public site."""
    from demine.frontends.web.server import ServerError, serve

    for name in allowed_host or []:
        if not name or any(char in name for char in "/:* "):
            raise DemineError(f"--allowed-host takes a bare name, as in example.org, not {name!r}")
    launch = chosen_launch(preset, rows, cols, mines, mode, no_guess=no_guess, board=board)
    try:
        serve(host, port, workers, allowed_host or [], not no_browser, _query(launch))
    except ServerError as fault:
        fail(str(fault), EXIT_FAILED)


def _query(launch: Launch) -> str:
    """What the page's address needs, to go straight to the game that was asked for."""
    from demine.formats import share_code

    choice, dealing, _ = launch
    if choice is None:
        return ""
    if dealing and dealing.layout:
        game = f"board={share_code.encode(dealing.layout, dealing.start)}"
    else:
        size = choice.size
        game = f"rows={size.rows}&cols={size.cols}&mines={size.mines}"
    return f"?{game}&mode={choice.rules.name}" + ("&no_guess" if choice.no_guess else "")
