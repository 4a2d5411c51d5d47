"""The move to point at, found cheaply: a review may need dozens, and whole hints are slow."""

from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from itertools import islice

from demine.engine.face import is_open
from demine.engine.grid import Cell
from demine.engine.position import Position
from demine.solver.analysis import Analysis
from demine.solver.bot import choose
from demine.solver.hints import Hint, hint
from demine.solver.reasons.clues import clues_from, read_clue
from demine.solver.reasons.deduction import Deduction
from demine.solver.reasons.step import Rule, Step
from demine.solver.reasons.telling import brief_of, news, tell
from demine.solver.reasons.wording import Wording

_MOST_TRIED = 12
_MOST_READ = 12


@dataclass(frozen=True)
class Pointer:
    """A near cell that one number or two prove safe, or else whatever a hint would say."""

    position: Position
    analysis: Analysis
    near: Cell

    @cached_property
    def cell(self) -> Cell | None:
        if self._glance:
            return self.position.grid.cell(self._glance[0])
        analysis = self.analysis
        if analysis.exact and not analysis.safe and len(analysis.mines) < self.position.mines:
            return choose(self.position, analysis)
        return self.hint.cell

    @cached_property
    def brief(self) -> str:
        if not self._glance:
            return self.hint.brief
        index, last = self._glance
        return brief_of(Wording(self.position), news(self.position, index, last), last)[0]

    @cached_property
    def hint(self) -> Hint:
        """With the whole proof, and the cells to highlight."""
        if not self._glance:
            return hint(self.position, self.near, self.analysis)
        why = tell(self.position, *self._glance, as_found=True)
        return Hint(why.cell, why, 0.0, why.text, why.brief, why.focus, why.involved, why.mines)

    @cached_property
    def _glance(self) -> tuple[int, Step] | None:
        position, safe, (row, col) = self.position, self.analysis.safe, self.near
        # A wrong flag matters more, and a hint names it.
        if not safe or any(map(position.is_flagged, safe)):
            return None
        grid, mines = position.grid, set(self.analysis.mines)
        nearest = nsmallest(_MOST_TRIED, safe, lambda at: (at[0] - row) ** 2 + (at[1] - col) ** 2)
        for index in map(grid.index, nearest):
            for at in grid.around(index):
                if is_open(position.faces[at]) and (step := _full(position, at, mines)):
                    return index, step
        nearby = Deduction(islice(clues_from(position, grid.index(nearest[0])), _MOST_READ))
        nearby.run(pairs=True, until=lambda: nearby.safe)
        return (nearby.safe[0], nearby.known[nearby.safe[0]]) if nearby.safe else None


def _full(position: Position, at: int, mines: set[Cell]) -> Step | None:
    """The step in which this number has all its mines, if one number alone shows each of them."""
    clue = read_clue(position, at)
    found = sorted(cell for cell in clue.cells if position.grid.cell(cell) in mines)
    if len(found) != clue.need:
        return None
    premises: dict[int, Step] = {}
    for mine in found:
        known = (step for step in premises.values() if mine in step.mines)
        step = next(known, None) or _no_spare(position, mine)
        if step is None:
            return None
        premises[mine] = step
    return Step(Rule.FULL, (clue,), safe=clue.cells.difference(found), premises=premises)


def _no_spare(position: Position, mine: int) -> Step | None:
    for at in position.grid.around(mine):
        if is_open(position.faces[at]):
            clue = read_clue(position, at)
            if len(clue.cells) == clue.need:
                return Step(Rule.NO_SPARE, (clue,), clue.cells)
    return None
