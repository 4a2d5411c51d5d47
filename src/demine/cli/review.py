"""`demine review`"""

from typing import TYPE_CHECKING, Annotated

import typer

from demine.cli.options import Json

if TYPE_CHECKING:
    from demine.solver.review import Hesitation, Judgement, Review


def review(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]", help="An id from demine scores, or a replay. [default: the last game]"
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Judge a game's moves: was the result skill or luck?"""
    import json

    from demine.cli.games import chosen_record
    from demine.frontends.line.review import print_review
    from demine.solver.review import review

    found = review(chosen_record(game))
    if as_json:
        print(json.dumps(_fields(found)))
    else:
        print_review(found)


def _fields(found: "Review") -> dict[str, object]:
    from demine.store.entry import Result

    played, result = found.performance, Result.of(found.game.status)
    return {
        "won": result is Result.WON,
        "result": result,
        "summary": found.summary,
        "survival": found.survival,
        "exact": found.exact,
        "seconds": played.ms / 1000,
        "bbbv": played.bbbv,
        "solved_bbbv": played.solved_bbbv,
        "bbbv_per_second": played.bbbv_per_second,
        "efficiency": played.efficiency,
        "moves": [_move_fields(judgement) for judgement in found.judgements],
        "hesitations": [_hesitation_fields(pause) for pause in found.hesitations],
    }


def _move_fields(judgement: "Judgement") -> dict[str, object]:
    from demine.formats.boards import json_cell

    better = judgement.better_cell
    return {
        "number": judgement.number + 1,
        "action": judgement.move.action,
        "cell": json_cell(judgement.move.cell),
        "seconds": judgement.move.ms / 1000,
        "verdict": judgement.verdict,
        "risk": judgement.risk,
        "best_risk": judgement.best_risk,
        "better": better and json_cell(better),
        "reason": judgement.comment,
    }


def _hesitation_fields(pause: "Hesitation") -> dict[str, object]:
    from demine.formats.boards import json_cell

    cell = pause.pointer.cell
    return {
        "number": pause.number + 1,
        "seconds": pause.ms / 1000,
        "cell": cell and json_cell(cell),
        "reason": pause.pointer.brief,
    }
