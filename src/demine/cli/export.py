"""`demine export`"""

import os
from typing import Annotated

import typer

from demine.engine.errors import DemineError


def export(
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Its extension names the format: .rawvf or .evf (a replay), .mbf, .abf or .txt"
            " (a layout), or .mine (a position).",
        ),
    ],
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            help="A stored game's id, a file, a share code or a Tatham ID. [default: last game]",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Write a stored game or a file in another format."""
    from demine.cli.games import chosen_record, is_game_id
    from demine.formats import writing
    from demine.formats.playback import Played
    from demine.formats.sources import load_contents

    form = writing.format_of(output)
    found: writing.Writable
    if game is None or is_game_id(game):
        found = chosen_record(game)
    elif _is_same_file(game, output):
        raise DemineError("--output is the file being read: give it another name")
    else:
        contents = load_contents(game)
        found = contents.record if isinstance(contents, Played) else contents
    writing.save(output, writing.encode(found, form))


def _is_same_file(source: str, output: str) -> bool:
    try:
        return os.path.samestat(os.stat(0 if source == "-" else source), os.stat(output))  # noqa: PTH116
    except (OSError, ValueError):
        return False
