"""`demine info`"""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from demine.cli.options import Json

if TYPE_CHECKING:
    from demine.formats.playback import Played


def info(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="A layout, a replay, a share code or a Tatham ID; - is standard input.",
        ),
    ],
    as_json: Json = False,
) -> None:
    """Show the size, mines and measures of a layout or replay."""
    import json

    fields = _fields(file)
    print(json.dumps(fields) if as_json else _sheet(fields))


def _fields(source: str) -> dict[str, Any]:
    from dataclasses import asdict

    from demine.engine.errors import DemineError
    from demine.engine.measures import measures
    from demine.engine.position import Position
    from demine.formats.boards import Board, json_cell
    from demine.formats.mine import MarkedPosition
    from demine.formats.playback import Played
    from demine.formats.sources import load_contents

    found = load_contents(source)
    if isinstance(found, MarkedPosition):
        marked = found
        try:
            found = Board(marked.layout())
        except DemineError:
            found = marked.position
    if isinstance(found, Position):
        unknown = dict.fromkeys(("layout", "start", "openings", "islands", "bbbv"))
        return {"rows": found.rows, "cols": found.cols, "mines": found.mines} | unknown
    layout, start = (found.game.layout, found.game.start) if isinstance(found, Played) else found
    return {
        "rows": layout.rows,
        "cols": layout.cols,
        "mines": layout.mines,
        "layout": str(layout).split("\n"),
        "start": json_cell(start) if start else None,
        **asdict(measures(layout)),
        **(_game_fields(found) if isinstance(found, Played) else {}),
    }


def _game_fields(played: "Played") -> dict[str, Any]:
    from demine.engine.measures import performance
    from demine.engine.move import Action, Status

    status, done = played.game.status, performance(played.game, played.record.ms)
    return {
        "player": played.record.player,
        "result": "unfinished" if status is Status.PLAYING else status.value,
        "won": status is Status.WON,
        "seconds": played.record.ms / 1000,
        "left": played.clicks[Action.OPEN],
        "right": played.clicks[Action.FLAG],
        "chords": played.clicks[Action.CHORD],
        "solved_bbbv": done.solved_bbbv,
        "bbbv_per_second": done.bbbv_per_second,
        "efficiency": done.efficiency,
    }


def _sheet(fields: dict[str, Any]) -> str:
    speed = fields.get("bbbv_per_second")
    lines = {
        "Size": "{rows} x {cols}".format_map(fields),
        "Mines": fields["mines"],
        "3BV": fields["bbbv"],
        "Openings": fields["openings"],
        "Islands": fields["islands"],
        "First cell": fields["start"] and "{},{}".format(*fields["start"]),
    }
    if "result" in fields:
        lines |= {
            "Player": fields["player"],
            "Result": fields["result"],
            "Time": "{seconds:.3f} s".format_map(fields),
            "Clicks": "{left} left, {right} right, {chords} chords".format_map(fields),
            "Solved 3BV": None if fields["won"] else fields["solved_bbbv"],
            "3BV/s": None if speed is None else f"{speed:.2f}",
            "Efficiency": "{efficiency:.2f}".format_map(fields),
        }
    facts = [f"{name:<12}{value}" for name, value in lines.items() if value is not None]
    board = fields["layout"] or ["This is a position: it does not say where all the mines are."]
    return "\n".join([*facts, "", *board])
