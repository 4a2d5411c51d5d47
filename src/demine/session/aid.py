"""Help with a game. A job is the slow part alone, and any thread may run it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from demine.engine.errors import DemineError
from demine.engine.game import Game
from demine.engine.grid import Cell

if TYPE_CHECKING:
    from demine.solver.analysis import Analysis
    from demine.solver.hints import Hint

FIRST_IS_SAFE = "Open any cell: the first one is never a mine."


def is_protected(game: Game) -> bool:
    """Whether the mines will still move out of the first opening's way."""
    return game.start is None and game.first_click is not None and not game.is_over


def odds_job(
    game: Game, steps: int | None = None, is_start_safe: bool = False
) -> "Callable[[], Analysis]":
    """The risk of opening each cell now. `steps` is the solver's budget, where the usual one is
    too much. `is_start_safe` is for a replayed game, whose mines no longer move."""
    position = game.position
    is_all_safe = is_protected(game) or (is_start_safe and game.start is None)

    def job() -> "Analysis":
        from demine.solver.analysis import Analysis, analyse, analyse_within

        if is_all_safe:
            zeros = ((0.0,) * position.cols,) * position.rows
            return Analysis(zeros, tuple(position.grid), (), True)
        return analyse(position) if steps is None else analyse_within(position, steps)

    return job


def hint_job(game: Game, near: Cell | None, steps: int | None = None) -> "Callable[[], Hint]":
    position, analysis = game.position, odds_job(game, steps)
    first_click = game.first_click if is_protected(game) else None

    def job() -> "Hint":
        from demine.solver.bot import first_cell
        from demine.solver.hints import Hint, hint

        if first_click:
            return Hint(
                first_cell(position.grid, first_click), None, 0.0, FIRST_IS_SAFE, FIRST_IS_SAFE
            )
        return hint(position, near, analysis())

    return job


def share_code(game: Game) -> str:
    """It gives the layout away."""
    from demine.formats.share_code import encode

    if is_protected(game):
        raise DemineError("open a cell first: until then the mines may still move")
    return encode(game.layout, game.start)
