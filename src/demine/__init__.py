"""Minesweeper that is fair and teaches.

The names here are the public API. Every submodule is internal and may change in any release.
"""

from typing import TYPE_CHECKING

from demine.api import Game, generate
from demine.engine.errors import DemineError, ImpossiblePositionError, NoBoardError
from demine.engine.layout import Layout
from demine.engine.position import Position

__all__ = [
    "Analysis",
    "DemineError",
    "Game",
    "ImpossiblePositionError",
    "Layout",
    "NoBoardError",
    "Position",
    "analyse",
    "best_move",
    "generate",
]

if TYPE_CHECKING:
    from demine.solver.analysis import Analysis, analyse
    from demine.solver.bot import best_move
else:
    # The solver loads on first use, so that it does not delay a game's first prompt.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from demine.solver import analysis, bot

        return globals().setdefault(name, getattr(bot if name == "best_move" else analysis, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
