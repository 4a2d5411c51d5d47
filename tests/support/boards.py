"""Boards drawn as text, so that a test shows what it is about."""

from demine.engine.game import Game
from demine.engine.layout import Layout
from demine.engine.rules import CLASSIC

# After the numbers: closed, flag, a revealed mine, the mine hit, a wrong flag.
SYMBOLS = ".12345678#F*@X"


def game_on(drawing, rules=CLASSIC):
    return Game(Layout.parse(drawing), rules)


def board(drawing):
    return ["".join(line.split()) for line in drawing.strip().splitlines()]


def shown(game):
    text = "".join(SYMBOLS[face] for face in game.faces())
    return [text[at : at + game.grid.cols] for at in range(0, len(text), game.grid.cols)]


def mine_cells(layout):
    return [cell for cell in layout.grid if layout.is_mine(cell)]


def safe_cells(layout):
    return [cell for cell in layout.grid if not layout.is_mine(cell)]
