"""Options that mean the same wherever they apply."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from demine.engine.deal import FirstClick, usual_first_click
from demine.engine.errors import DemineError
from demine.engine.grid import Cell
from demine.engine.size import PRESETS, Size, preset
from demine.solver.grades import Grade

if TYPE_CHECKING:
    from demine.session.dealing import Dealing


class ModeName(StrEnum):
    CLASSIC = "classic"
    FLAGS = "flags"


Preset = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help=f"A usual size: {', '.join(PRESETS)}.", autocompletion=lambda: PRESETS
    ),
]
Rows = Annotated[int | None, typer.Option(metavar="N", help="Rows, with --cols and --mines.")]
Cols = Annotated[int | None, typer.Option(metavar="N", help="Columns.")]
Mines = Annotated[int | None, typer.Option(metavar="N", help="Mines.")]
Mode = Annotated[
    ModeName | None,
    typer.Option(case_sensitive=False, help="In flags, a flag on every mine wins too."),
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="The same seed gives the same board, unranked.")
]
FirstClickRule = Annotated[
    FirstClick | None,
    typer.Option(
        case_sensitive=False,
        help="Keep the first cell free of mines (safe), or its neighbours too (opening)."
        " [default: opening with --no-guess, else safe]",
    ),
]
NoGuess = Annotated[
    bool, typer.Option("--no-guess", help="Only boards that reasoning alone can clear.")
]
Logic = Annotated[
    Grade | None,
    typer.Option(case_sensitive=False, help="The hardest reasoning needed. Implies --no-guess."),
]
Board = Annotated[
    str | None,
    typer.Option(
        metavar="FILE_OR_SHARE_CODE", help="Play this layout, or that of a replay, unranked."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Resume = Annotated[bool, typer.Option("--resume", help="Continue the saved game.")]


def refuse_beside(option: str, **others: object) -> None:
    """Raises if any of `others` was given, since `option` would silently overrule it."""
    for name, value in others.items():
        if value is not None and value is not False:
            raise DemineError(f"--{name.replace('_', '-')} does not go with {option}")


def chosen_size(
    name: str | None, rows: int | None, cols: int | None, mines: int | None
) -> Size | None:
    """What `--preset` or `--rows --cols --mines` ask for; None if none of them was given."""
    if name is not None:
        refuse_beside("--preset", rows=rows, cols=cols, mines=mines)
        return preset(name)
    if rows is not None and cols is not None and mines is not None:
        return Size(rows, cols, mines)
    numbers = {"--rows": rows, "--cols": cols, "--mines": mines}
    missing = [option for option, number in numbers.items() if number is None]
    if len(missing) < len(numbers):
        raise DemineError(f"a size needs {' and '.join(missing)} too")
    return None


def chosen_dealing(
    board: str | None,
    first_click: FirstClick | None,
    no_guess: bool,
    logic: Grade | None,
    seed: int | None,
) -> "Dealing":
    from demine.session.dealing import Dealing

    layout = start = None
    if board is not None:
        from demine.formats.sources import load_board

        layout, start = load_board(board)
    no_guess = no_guess or logic is not None
    return Dealing(first_click or usual_first_click(no_guess), seed, layout, start, no_guess, logic)


def parse_cell(option: str, text: str) -> Cell:
    from demine.frontends.line.answers import parse_pair, quoted

    pair = parse_pair(text)
    if pair is None:
        raise DemineError(f"{option} needs a row and a column, as in 3,4, not {quoted(text)}")
    return pair[0] - 1, pair[1] - 1
