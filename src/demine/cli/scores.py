"""`demine scores`"""

from contextlib import closing
from enum import StrEnum
from typing import Annotated

import typer

from demine.cli.options import Json
from demine.engine.errors import DemineError

BEST_PLACES = 3
RECENT_GAMES = 10


class GameName(StrEnum):
    CAMPAIGN = "campaign"
    TREASURE = "treasure"
    CLASSIC = "classic"
    FLAGS = "flags"
    BOMBERMAN = "bomberman"


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def scores(
    game: Annotated[
        GameName | None, typer.Option(case_sensitive=False, help="Only this game.")
    ] = None,
    every_game: Annotated[
        bool, typer.Option("--all", help="Every logged game, newest first.")
    ] = False,
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="JSON is one object a line.")
    ] = Format.TABLE,
    as_json: Json = False,
) -> None:
    """Show the best results and the history."""
    from demine.cli import score_sheets
    from demine.store.games import Store

    if as_json and form is Format.CSV:
        raise DemineError("--json does not go with --format csv")
    with closing(Store()) as store:
        best = [
            entry
            for name in ([] if every_game else [game] if game else list(GameName))
            for variant in store.ranked_variants(name)
            for entry in store.best(name, variant, BEST_PLACES)
        ]
        history = store.history(game, limit=None if every_game else RECENT_GAMES)
        match Format.JSON if as_json else form:
            case Format.TABLE:
                title = "All games" if every_game else "Recent games"
                score_sheets.print_tables({"Best results": best, title: list(history)})
            case Format.CSV:
                score_sheets.print_csv(history if every_game else best)
            case Format.JSON:
                score_sheets.print_json(history if every_game else best)
