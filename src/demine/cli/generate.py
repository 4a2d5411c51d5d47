"""`demine generate`"""

import sys
from typing import Annotated

import typer

from demine.cli import options
from demine.engine.dice import Dice
from demine.engine.size import PRESETS


def generate(
    preset: options.Preset = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    start: Annotated[
        str | None, typer.Option(metavar="ROW,COL", help="The first cell. [default: the centre]")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="How many layouts.")] = 1,
    first_click: options.FirstClickRule = None,
    no_guess: options.NoGuess = False,
    logic: options.Logic = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same layouts.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Make layouts, of beginner size unless told otherwise."""
    from demine.api import graded_layout
    from demine.cli.progress import progress_bar
    from demine.formats import boards, share_code

    size = options.chosen_size(preset, rows, cols, mines) or PRESETS["beginner"]
    first = size.grid.centre if start is None else options.parse_cell("--start", start)
    dice = None if seed is None else Dice(seed, "series")
    with progress_bar("Making layouts", count) as advance:
        for number in range(count):
            layout, grade = graded_layout(size, first, seed, first_click, no_guess, logic)
            if as_json:
                lines = [boards.json_line(layout, first, grade)]
            else:
                lines = [""] if number else []
                # A no-guess board is one only from its start, and a title keeps boards apart.
                if grade or count > 1 or sys.stdout.isatty():
                    note = f" (needs no guess, {grade} logic)" if grade else ""
                    lines.append(boards.start_line(first) + note)
                lines.append(str(layout))
                if sys.stdout.isatty():
                    lines.append(f"Share code: {share_code.encode(layout, first)}")
            print("\n".join(lines), flush=True)
            advance()
            seed = None if dice is None else dice.word()
