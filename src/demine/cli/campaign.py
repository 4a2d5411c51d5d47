"""`demine campaign`"""

from typing import Annotated

import typer

from demine.cli.options import Board, FirstClickRule, Resume, Seed, refuse_beside
from demine.engine.campaign import SIDES
from demine.engine.deal import FirstClick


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
    seed: Seed = None,
) -> None:
    """Play ever larger boards, line by line."""
    from demine.frontends.line import campaign as screen
    from demine.frontends.line.answers import parse_difficulty
    from demine.frontends.line.console import Console
    from demine.session.campaign import CampaignLevel
    from demine.session.keeper import Keeper
    from demine.session.sweep import Dealing

    if resume:
        refuse_beside("--resume", board=board, first_click=first_click, seed=seed)
    chosen = None if difficulty is None else parse_difficulty(difficulty)
    layout = None
    if board is not None:
        from demine.formats.text import load_layout

        layout = load_layout(board)

    with Keeper() as keeper, (console := Console(keeper)).in_charge():
        if resume:
            if sweep := CampaignLevel.resumable(keeper):
                screen.play(console, sweep)
                return
            console.pass_on_warning()
            console.tell("There is no saved campaign to resume, so here is a new one.")
        dealing = Dealing(first_click or FirstClick.SAFE, seed, layout)
        screen.start(console, dealing, rows, cols, chosen)
