"""`demine web`"""

from typing import Annotated

import typer

from demine.cli.failure import EXIT_FAILED, fail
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
) -> None:
    """Play in a browser, or run a public site."""
    from demine.frontends.web.server import ServerError, serve

    for name in allowed_host or []:
        if not name or any(char in name for char in "/:* "):
            raise DemineError(f"--allowed-host takes a bare name, as in example.org, not {name!r}")
    try:
        serve(host, port, workers, allowed_host or [], opens_browser=not no_browser)
    except ServerError as fault:
        fail(str(fault), EXIT_FAILED)
