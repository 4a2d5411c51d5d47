"""`demine campaign`"""

from typing import Annotated

import typer

from demine.cli.options import (
    Board,
    FirstClickRule,
    Logic,
    NoGuess,
    Resume,
    Seed,
    chosen_dealing,
    refuse_beside,
)
from demine.engine.campaign import SIDES


def campaign(
    rows: Annotated[
        int | None,
        typer.Option(metavar="N", min=SIDES[0], max=SIDES[-1], help="Rows of the first level."),
    ] = None,
    cols: Annotated[
        int | None,
        typer.Option(metavar="N", min=SIDES[0], max=SIDES[-1], help="Columns of the first level."),
    ] = None,
    difficulty: Annotated[
        str | None,
        typer.Option(metavar="LEVEL", help="1 to 4, or easy, medium, hard or really-hard."),
    ] = None,
    resume: Resume = False,
    board: Board = None,
    first_click: FirstClickRule = None,
    no_guess: NoGuess = False,
    logic: Logic = None,
    seed: Seed = None,
) -> None:
    """Play ever larger boards, line by line."""
    from demine.frontends.line import campaign as screen
    from demine.frontends.line.answers import parse_difficulty
    from demine.frontends.line.console import Console
    from demine.session.campaign import CampaignLevel
    from demine.session.keeper import Keeper

    if resume:
        refuse_beside(
            "--resume",
            board=board,
            first_click=first_click,
            no_guess=no_guess,
            logic=logic,
            seed=seed,
        )
    chosen = None if difficulty is None else parse_difficulty(difficulty)
    dealing = chosen_dealing(board, first_click, no_guess, logic, seed)

    with Keeper() as keeper, (console := Console(keeper)).in_charge():
        if resume:
            if sweep := CampaignLevel.resumable(keeper):
                screen.play(console, sweep)
                return
            console.pass_on_warning()
            console.tell("There is no saved campaign to resume, so here is a new one.")
        screen.start(console, dealing, rows, cols, chosen)
