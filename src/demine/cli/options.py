"""Options that mean the same wherever they apply."""

from typing import Annotated

import typer

from demine.engine.deal import FirstClick
from demine.engine.errors import DemineError

Seed = Annotated[
    int | None, typer.Option(metavar="N", help="The same seed gives the same board, unranked.")
]
FirstClickRule = Annotated[
    FirstClick | None,
    typer.Option(help="Keep the first cell free of mines (safe), or its neighbours too (opening)."),
]
Board = Annotated[str | None, typer.Option(metavar="FILE", help="Play this layout, unranked.")]
Resume = Annotated[bool, typer.Option("--resume", help="Continue the saved game.")]


def refuse_beside(option: str, **others: object) -> None:
    """Raises if any of `others` was given, since `option` would silently overrule it."""
    for name, value in others.items():
        if value is not None and value is not False:
            raise DemineError(f"--{name.replace('_', '-')} does not go with {option}")
