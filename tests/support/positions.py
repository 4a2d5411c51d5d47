"""Positions for the solver's tests."""

import random
from itertools import combinations

from demine.engine.deal import deal
from demine.engine.face import CLOSED, MINE
from demine.engine.position import Position


def scattered(size, share, seed):
    """A layout, and a position that shows this share of its safe cells at random."""
    layout, chance = deal(size, seed), random.Random(seed)
    faces = bytes(f if f != MINE and chance.random() < share else CLOSED for f in layout.faces)
    return layout, Position(size.rows, size.cols, size.mines, faces)


def flat(probabilities):
    return [risk for row in probabilities for risk in row]


def fitting_layouts(position):
    grid = position.grid
    closed = [cell for cell in grid if position.number(cell) is None]
    numbers = [(position.number(c), set(grid.neighbours(c))) for c in grid if c not in closed]
    return [
        mines
        for mines in map(set, combinations(closed, position.mines))
        if all(len(around & mines) == number for number, around in numbers)
    ]
