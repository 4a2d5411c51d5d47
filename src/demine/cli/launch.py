"""What the options of a game on a screen ask it to show first."""

from dataclasses import replace
from typing import NamedTuple

from demine.cli.options import chosen_dealing, chosen_size, refuse_beside
from demine.engine.deal import FirstClick
from demine.engine.rules import CLASSIC, MODES
from demine.engine.size import PRESETS
from demine.session.choice import Choice, Memory
from demine.session.dealing import Dealing
from demine.solver.grades import Grade


class Launch(NamedTuple):
    choice: Choice | None
    """None leaves the start screen as the player last had it."""
    dealing: Dealing | None
    straight_in: bool


def chosen_launch(
    preset: str | None,
    rows: int | None,
    cols: int | None,
    mines: int | None,
    mode: str | None,
    first_click: FirstClick | None,
    no_guess: bool,
    logic: Grade | None,
    seed: int | None,
    board: str | None,
) -> Launch:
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
