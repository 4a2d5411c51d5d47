"""Positions for the solver's tests."""

import random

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
