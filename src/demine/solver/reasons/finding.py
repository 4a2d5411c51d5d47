"""Finding the easiest proof of a cell, and the fewest numbers that force it."""

from itertools import islice

from demine.engine.position import Position
from demine.solver.grades import Grade
from demine.solver.reasons.clues import clues_from, frontier, linked, read_clue
from demine.solver.reasons.deduction import Deduction
from demine.solver.reasons.forcing import Forcing
from demine.solver.reasons.hard import chain_step, count_step, total_clue
from demine.solver.reasons.patterns import pattern_of
from demine.solver.reasons.smallest import smallest
from demine.solver.reasons.step import Rule, Step, unfold

# How many linked numbers are read: at first, for a smaller set, and at most.
_NEAR, _POOL, _FAR = 16, 48, 600


def grade_of(step: Step) -> Grade:
    """Of this step alone."""
    if step.rule in (Rule.FULL, Rule.NO_SPARE):
        return Grade.EASY
    return Grade.MEDIUM if step.rule is Rule.PAIR else Grade.HARD


def rank(step: Step) -> int:
    """The grade of this step alone, as a number that rises with it."""
    return list(Grade).index(grade_of(step))


def difficulty(last: Step) -> int:
    """The rank of a proof's hardest step."""
    return max(map(rank, unfold(last)))


def prove(position: Position, cell: int, is_mine: bool) -> Step:
    """The last step of the easiest proof of a cell that is known to be certain."""
    for reach, pairs in ((_NEAR, False), (_FAR, True)):
        basis = Deduction(islice(clues_from(position, cell), reach))
        if step := _deduce(basis, cell, pairs):
            return step
    if step := chain_step(position, basis, cell, is_mine):
        return step
    basis = Deduction(read_clue(position, at) for at in frontier(position))
    return _deduce(basis, cell, pairs=True) or count_step(position, basis, cell, is_mine)


def tighten(position: Position, cell: int, last: Step) -> tuple[Step, list[int]]:
    """The fewest numbers that force `cell`, and the proof from those if it is no harder."""
    proof = unfold(last)
    cited = {clue.at for step in proof for clue in step.clues}
    clues = [read_clue(position, at) for at in sorted(cited)]
    forcing = Forcing(position.grid, cell)
    if last.left is not None:
        return last, [clue.at for clue in forcing.minimal(clues, total_clue(position))]
    if len(clues) == 1:
        return last, [clues[0].at]
    pool = list(islice(clues_from(position, cell), _POOL))
    fewest = smallest(pool, cell, cell in last.mines, len(clues) + 1)
    if fewest is None:
        fewest = forcing.minimal(linked(clues, cell))
    grades = set(map(grade_of, proof))
    if len(fewest) == len(clues):
        fewest = clues
    elif Grade.HARD not in grades:
        shorter = _deduce(Deduction(fewest), cell, Grade.MEDIUM in grades) or last
        pairs = (step for step in unfold(shorter) if step.rule is Rule.PAIR)
        if not any(pattern_of(position, pair).is_needless for pair in pairs):
            last = shorter
    return last, [clue.at for clue in fewest]


def _deduce(basis: Deduction, cell: int, pairs: bool) -> Step | None:
    basis.run(pairs=pairs, until=lambda: cell in basis.known)
    return basis.known.get(cell)
