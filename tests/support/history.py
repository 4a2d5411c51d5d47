"""Games put straight into a store."""

from dataclasses import replace

from demine.engine.move import Action, Move
from demine.session.dealing import Dealing
from demine.session.sweep import summarise
from tests.support.boards import game_on

WALL = """
    . . . .
    . . . .
    * . . *
"""
WIN, BLUNDER, UNFINISHED = [(0, 0), (2, 1), (2, 2)], [(0, 0), (2, 3)], [(0, 0)]


def played(cells, *, ms=2000, assisted=False, variant="beginner", start=None):
    """The summary, setup and moves of a game on `WALL`, whose last move comes at `ms`."""
    game = game_on(WALL)
    for cell in cells:
        game.play(Move(Action.OPEN, cell, ms if game.moves else 0))
    dealing = Dealing(start=start)
    summary = replace(summarise(game, dealing, ms, assisted), variant=variant)
    return summary, dealing.to_setup(0) | {"layout": str(game.layout)}, game.moves
