"""Minesweeper that is fair and teaches.

The names here are the public API. Every submodule is internal and may change in any release.
"""

from demine.api import Game
from demine.engine.errors import DemineError
from demine.engine.layout import Layout
from demine.engine.position import Position

__all__ = ["DemineError", "Game", "Layout", "Position"]
