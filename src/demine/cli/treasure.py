"""`demine treasure`"""

from typing import Annotated

import typer

from demine.cli.options import Resume, Seed, refuse_beside
from demine.engine.errors import DemineError
from demine.engine.treasure import SIDES

MAX_SECONDS = 1_000_000


def treasure(
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Your name in the scores.")
    ] = None,
    size: Annotated[
        int | None, typer.Option(metavar="N", min=SIDES[0], max=SIDES[-1], help="Tiles a side.")
    ] = None,
    clues: Annotated[
        bool, typer.Option("--clues", help="Uncovered tiles count the bombs beside them.")
    ] = False,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="Set the clock, for an unranked game.")
    ] = None,
    resume: Resume = False,
    seed: Seed = None,
) -> None:
    """Dig for treasure against the clock."""
    from demine.frontends.line import treasure as screen
    from demine.frontends.line.console import Console
    from demine.session.keeper import Keeper
    from demine.session.names import parse_name
    from demine.session.treasure import Expedition

    if resume:
        refuse_beside("--resume", seconds=seconds, seed=seed)
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise DemineError(f"--seconds must be above 0 and at most {MAX_SECONDS}, not {seconds:g}")
    allowed_ms = None if seconds is None else round(seconds * 1000)
    player = None if name is None else parse_name(name)

    with Keeper() as keeper, (console := Console(keeper)).in_charge():
        if resume:
            if expedition := Expedition.resumable(keeper):
                screen.play(console, expedition)
                return
            console.pass_on_warning()
            console.tell("There is no saved hunt to resume, so here is a new one.")
        screen.start(console, player, size, clues, seed, allowed_ms)
