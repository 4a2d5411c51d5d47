"""Help with a game. A job is the slow part alone, and any thread may run it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from demine.engine.errors import DemineError
from demine.engine.game import Game
from demine.engine.grid import Cell

if TYPE_CHECKING:
    from demine.solver.analysis import Analysis
    from demine.solver.hints import Hint


def odds_job(game: Game, steps: int | None = None) -> "Callable[[], Analysis]":
    """`steps` is the solver's budget, where the usual one is too much."""
    position = game.position

    def job() -> "Analysis":
        from demine.solver.analysis import analyse, analyse_within

        return analyse(position) if steps is None else analyse_within(position, steps)

    return job


def hint_job(game: Game, near: Cell | None, steps: int | None = None) -> "Callable[[], Hint]":
    position, analysis = game.position, odds_job(game, steps)
    is_protected = game.start is None and game.first_click is not None

    def job() -> "Hint":
        from demine.solver.hints import Hint, hint

        if is_protected:
            text = "Open any cell: the first one is never a mine."
            return Hint(position.grid.centre, None, 0.0, text, text)
        return hint(position, near, analysis())

    return job


def share_code(game: Game) -> str:
    """It gives the layout away."""
    from demine.formats.share_code import encode

    if game.start is None and game.first_click is not None and not game.is_over:
        raise DemineError("open a cell first: until then the mines may still move")
    return encode(game.layout, game.start)
