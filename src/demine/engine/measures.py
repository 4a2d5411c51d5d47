"""How much work a board is, and how well a game did it."""

from collections.abc import Callable
from dataclasses import dataclass

from demine.engine.face import CLOSED, MINE, is_open
from demine.engine.game import Game, cascade
from demine.engine.layout import Layout


@dataclass(frozen=True)
class Measures:
    openings: int
    """Connected groups of zeros."""
    islands: int
    """Connected groups of numbers that touch no zero."""
    bbbv: int
    """3BV: the fewest left clicks that clear the board."""


@dataclass(frozen=True)
class Performance:
    ms: int
    bbbv: int
    solved_bbbv: int
    clicks: int
    """Wasted ones too. A chord is one."""

    @property
    def bbbv_per_second(self) -> float | None:
        """None when no time has passed, as after a win by one click."""
        return self.solved_bbbv * 1000 / self.ms if self.ms else None

    @property
    def efficiency(self) -> float:
        return self.solved_bbbv / self.clicks if self.clicks else 0.0


def measures(layout: Layout) -> Measures:
    openings, lone = _openings_and_lone_numbers(layout, lambda _: True)
    unvisited, islands = set(lone), 0
    while unvisited:
        islands += 1
        island = [unvisited.pop()]
        for at in island:
            reached = unvisited.intersection(layout.grid.around(at))
            unvisited -= reached
            island += reached
    return Measures(len(openings), islands, len(openings) + len(lone))


def performance(game: Game, ms: int) -> Performance:
    shown = game.position.faces
    openings, lone = _openings_and_lone_numbers(game.layout, lambda at: is_open(shown[at]))
    solved = sum(openings) + sum(is_open(shown[at]) for at in lone)
    return Performance(ms, len(openings) + len(lone), solved, len(game.moves))


def _openings_and_lone_numbers(
    layout: Layout, is_done: Callable[[int], bool]
) -> tuple[list[bool], list[int]]:
    """For each opening, whether all its zeros are done; and the numbers that touch no zero."""
    hidden, shown = layout.faces, bytearray([CLOSED]) * layout.grid.area
    openings = []
    for at, face in enumerate(hidden):
        if face == 0 and shown[at] == CLOSED:
            opened = cascade(layout, shown, [at])
            openings.append(all(is_done(other) for other in opened if hidden[other] == 0))
    return openings, [at for at, face in enumerate(shown) if face == CLOSED and hidden[at] != MINE]
