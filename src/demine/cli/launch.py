"""What the options of a game on a screen ask it to show first."""

from collections.abc import Callable
from dataclasses import replace
from inspect import signature
from typing import TYPE_CHECKING, Any, NamedTuple

from demine.cli import options
from demine.cli.options import chosen_dealing, chosen_size, refuse_beside
from demine.engine.rules import CLASSIC, MODES
from demine.engine.size import PRESETS

if TYPE_CHECKING:
    from demine.session.choice import Choice
    from demine.session.dealing import Dealing


class Launch(NamedTuple):
    choice: "Choice | None"
    """None leaves the start screen as the player last had it."""
    dealing: "Dealing | None"
    straight_in: bool


def screen_command(show: Callable[[Launch], None]) -> Callable[..., None]:
    """A command with `show`'s name and help, and the options of `chosen_launch`."""

    def command(**given: Any) -> None:
        show(chosen_launch(**given))

    command.__name__, command.__doc__ = show.__name__, show.__doc__
    command.__annotations__ = chosen_launch.__annotations__
    command.__dict__["__signature__"] = signature(chosen_launch)
    return command


def chosen_launch(
    preset: options.Preset = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    mode: options.Mode = None,
    first_click: options.FirstClickRule = None,
    no_guess: options.NoGuess = False,
    logic: options.Logic = None,
    seed: options.Seed = None,
    board: options.Board = None,
) -> Launch:
    from demine.session.choice import Choice, Memory

    if board is not None:
        refuse_beside("--board", preset=preset, rows=rows, cols=cols, mines=mines)
        refuse_beside("--board", first_click=first_click, no_guess=no_guess, logic=logic, seed=seed)
    size = chosen_size(preset, rows, cols, mines)
    dealing = chosen_dealing(board, first_click, no_guess, logic, seed)

    # Such a command must give the same game on every machine, so nothing remembered counts.
    if size or dealing.is_known:
        size = dealing.layout.size if dealing.layout else size or PRESETS["beginner"]
        rules = MODES[mode] if mode else CLASSIC
        return Launch(Choice(size, rules, dealing.no_guess, logic, first_click), dealing, True)

    if not (mode or first_click or dealing.no_guess):
        return Launch(None, None, False)
    last = Memory.load().choice
    choice = replace(
        last,
        rules=MODES[mode] if mode else last.rules,
        no_guess=dealing.no_guess or last.no_guess,
        logic=logic if dealing.no_guess else last.logic,
        first_click=first_click,
    )
    return Launch(choice, None, False)
