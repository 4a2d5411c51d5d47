"""The treasure hunt at a prompt."""

from collections.abc import Callable
from functools import partial
from math import ceil

from demine.engine.errors import DemineError
from demine.engine.grid import Cell
from demine.engine.treasure import SIDES, Ending, Hunt
from demine.frontends.line.answers import parse_number, parse_pair, parse_yes_or_no, quoted, tidy
from demine.frontends.line.console import Console, Leave
from demine.frontends.line.drawing import BAD, BOLD, GOOD, TILE_STYLES, treasure_board
from demine.session.names import parse_name
from demine.session.treasure import (
    ENDINGS,
    GOAL,
    LEGEND,
    Expedition,
    finding,
    podium,
    score_text,
)


def start(
    console: Console,
    name: str | None,
    side: int | None,
    clues: bool,
    seed: int | None,
    allowed_ms: int | None,
) -> None:
    """Asks whatever is not answered yet, and plays."""
    console.tell(
        console.paint("--- Treasure hunt ---", BOLD),
        GOAL,
    )
    _show_legend(console, clues)
    name = name or console.ask_until_valid("Enter your name:", parse_name)
    if side is None:
        if console.ask_until_valid("Show the top three scores? (y/n):", parse_yes_or_no):
            console.tell(*podium(console.keeper, clues))
        prompt = f"Enter the board size n ({SIDES[0]} to {SIDES[-1]}):"
        side = console.ask_until_valid(prompt, partial(parse_number, allowed=SIDES))
    play(console, Expedition.new(console.keeper, name, side, clues, seed, allowed_ms))


def play(console: Console, expedition: Expedition) -> None:
    hunt = expedition.hunt
    _draw(console, expedition)
    expedition.resume()
    try:
        _dig_until_the_end(console, expedition)
    except Leave:
        expedition.pause()
    if hunt.ending is Ending.OUT_OF_TIME:
        _draw(console, expedition)
    if hunt.ending:
        style = GOOD if hunt.ending is Ending.CLEARED else BAD
        console.tell(console.paint(ENDINGS[hunt.ending], style))
    elif not console.keeper.has_failed:
        console.tell("Saved. Continue with: demine treasure --resume")


def _dig_until_the_end(console: Console, expedition: Expedition) -> None:
    first_save: Callable[[], None] | None = expedition.save
    while not expedition.hunt.ending:
        try:
            line = console.ask("Choose a tile (x,y):", expedition.seconds_left, first_save)
            if tidy(line) in ("q", "quit"):
                raise Leave
            if tidy(line) in ("?", "help"):
                _show_legend(console, expedition.clues)
            elif tile := expedition.dig(_parse_tile(line, expedition.hunt)):
                console.tell(console.paint(finding(tile), TILE_STYLES[tile.kind]))
                _draw(console, expedition)
        except TimeoutError:
            expedition.run_out()
        except DemineError as fault:
            console.complain(fault)
        first_save = None


def _parse_tile(line: str, hunt: Hunt) -> Cell:
    pair = parse_pair(line)
    if pair is None:
        raise DemineError(f"{quoted(line)} is not a tile: type column,row as in 2,3, or q to leave")
    x, y = pair
    cell = (y - 1, x - 1)
    if cell not in hunt.grid:
        raise DemineError(f"tile {x},{y} is off the board: x and y are 1 to {hunt.grid.cols}")
    if hunt.tile(cell):
        raise DemineError(f"tile {x},{y} was already chosen")
    return cell


def _show_legend(console: Console, clues: bool) -> None:
    for kind, effect in LEGEND.items():
        console.tell(f"  {console.paint(kind, TILE_STYLES[kind])}  {effect}")
    if clues:
        console.tell("The digit beside an uncovered tile counts the bombs around it.")
    console.tell("Type x,y (column, then row) to dig, or q to leave.")


def _draw(console: Console, expedition: Expedition) -> None:
    console.tell(
        *treasure_board(expedition.hunt, expedition.clues, console.paint),
        f"Score: {score_text(expedition.hunt.score)}",
        f"Time left: {ceil(expedition.seconds_left)} seconds",
    )
