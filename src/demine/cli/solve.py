"""`demine solve`"""

from typing import Annotated

import typer

from demine.cli.options import Json


def solve(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A position, or a replay for its last one; - is standard input."
        ),
    ],
    mines: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help="All the mines, flagged ones too, if the file does not say."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show each cell's chance of a mine, the next move and why."""
    import json

    from demine.formats.boards import json_cell
    from demine.formats.sources import load_position
    from demine.frontends.line.odds import print_odds
    from demine.solver.analysis import analyse
    from demine.solver.hints import hint

    position = load_position(file, mines)
    analysis = analyse(position)
    advice = hint(position, analysis=analysis)
    if not as_json:
        print_odds(position, analysis, advice)
        return
    fields = {
        "probabilities": analysis.probabilities,
        "exact": analysis.exact,
        "safe": [json_cell(cell) for cell in analysis.safe],
        "mines": [json_cell(cell) for cell in analysis.mines],
        "best": None if advice.cell is None else json_cell(advice.cell),
        "reason": advice.text,
    }
    print(json.dumps(fields))
