"""What a key can do, on the desktop and in the full-screen terminal alike."""

from enum import StrEnum
from typing import NamedTuple

from demine.engine.grid import Cell, Grid


class Command(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    OPEN = "open"
    FLAG = "flag"
    CHORD = "chord"
    HINT = "hint"
    ODDS = "odds"
    BOT = "bot"
    UNDO = "undo"
    PAUSE = "pause"
    NEW = "new"
    REVIEW = "review"
    SHARE = "share"
    ENTER_CODE = "enter_code"
    BEST_TIMES = "best_times"
    THEME = "theme"
    MENU = "menu"
    HELP = "help"
    QUIT = "quit"
    BEST_SQUARE = "best_square"
    TUTORIAL = "tutorial"


class Default(NamedTuple):
    meaning: str
    keys: tuple[str, ...]


DEFAULTS = {
    Command.UP: Default("Move up", ("up", "k")),
    Command.DOWN: Default("Move down", ("down", "j")),
    Command.LEFT: Default("Move left", ("left", "h")),
    Command.RIGHT: Default("Move right", ("right", "l")),
    Command.OPEN: Default("Open, or chord a number", ("space", "enter")),
    Command.FLAG: Default("Plant or lift a flag", ("f",)),
    Command.CHORD: Default("Chord", ("d",)),
    Command.HINT: Default("Hint, with its reason", ("i",)),
    Command.ODDS: Default("Show or hide the odds", ("o",)),
    Command.BOT: Default("Watch the bot play, or stop it", ("z",)),
    Command.UNDO: Default("Undo", ("u",)),
    Command.PAUSE: Default("Pause", ("p",)),
    Command.NEW: Default("New game", ("n", "f2")),
    Command.REVIEW: Default("Review the finished game", ("r",)),
    Command.SHARE: Default("Copy the share code", ("c",)),
    Command.ENTER_CODE: Default("Enter a share code", ("v",)),
    Command.BEST_TIMES: Default("Best times", ("b",)),
    Command.THEME: Default("Light or dark", ("t",)),
    Command.MENU: Default("Menu", ("m", "escape")),
    Command.HELP: Default("Help", ("?", "f1")),
    Command.QUIT: Default("Save and quit", ("q",)),
    Command.BEST_SQUARE: Default("Best square (campaign)", ("w",)),
    Command.TUTORIAL: Default("Tutorial", ("g",)),
}
TERMINAL_ONLY = (Command.BEST_SQUARE, Command.TUTORIAL)
STEPS = {Command.UP: (-1, 0), Command.DOWN: (1, 0), Command.LEFT: (0, -1), Command.RIGHT: (0, 1)}

HOW_TO_PLAY = (
    "A number counts the mines that touch it. A chord opens all round a number that has its "
    "flags. Hints, odds, the bot and undo leave a game unranked."
)


def moved(cursor: Cell, command: Command, grid: Grid) -> Cell:
    """Where one of `STEPS` takes the cursor. It stops at the edge."""
    cell = cursor[0] + STEPS[command][0], cursor[1] + STEPS[command][1]
    return cell if cell in grid else cursor
