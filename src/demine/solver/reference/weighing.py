"""Joining the components through the mine total, and turning weights into probabilities."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import accumulate
from math import nextafter
from operator import mul

from demine.solver.reference.budget import Budget, OverBudget
from demine.solver.reference.frontier import Conflict, Frontier
from demine.solver.reference.sweep import Counts, Sweep
from demine.solver.solution import Board, Outcome, Solution

Weighed = tuple[Collection[int], int, int]
"""Some alike cells, the weight of their mines and the weight of their free cells."""

_BITS_PER_OPERATION = 1000
"""Arithmetic on a number this long costs about one more turn of a loop."""


def solve(board: Board, steps: int) -> Solution:
    budget = Budget(steps)
    try:
        budget.spend(10 * len(board.faces))
        frontier = Frontier(board)
        sweeps = [Sweep(frontier, numbers, budget) for numbers in frontier.components()]
        if board.mines is None:
            weighed = list(_weigh_by_odds(frontier, sweeps, board.odds))
        else:
            weighed = _weigh_by_total(frontier, sweeps, board.mines - len(frontier.mines), budget)
    except Conflict as conflict:
        return Solution(Outcome.NUMBERS_CONFLICT, steps=budget.spent, culprit=conflict.number)
    except OverBudget:
        return Solution(Outcome.OVER_BUDGET, steps=budget.spent)
    if not weighed:
        settled = len(frontier.mines)
        fewest = settled + sum(min(sweep.layouts) for sweep in sweeps)
        most = settled + sum(max(sweep.layouts) for sweep in sweeps) + len(frontier.interior)
        return Solution(Outcome.TOTAL_CONFLICTS, steps=budget.spent, fewest=fewest, most=most)
    return _solution(board, [(frontier.safe, 0, 1), (frontier.mines, 1, 0), *weighed], budget)


def _weigh_by_odds(frontier: Frontier, sweeps: list[Sweep], odds: float) -> Iterator[Weighed]:
    mined, free = odds.as_integer_ratio()
    yield frontier.interior, mined, free
    for sweep in sweeps:
        fewest, most = min(sweep.layouts), max(sweep.layouts)
        weights = {k: mined ** (k - fewest) * free ** (most - k) for k in sweep.layouts}
        yield from _weigh_groups(sweep, weights)


def _weigh_by_total(
    frontier: Frontier, sweeps: list[Sweep], mines: int, budget: Budget
) -> list[Weighed]:
    """Empty if no layout has that many mines."""
    # 1. Count the layouts of the first component, the first two, and so on, by their mines.
    prefixes: list[Counts] = [{0: 1}]
    for sweep in sweeps:
        joined: Counts = defaultdict(int)
        _charge(budget, prefixes[-1], len(sweep.layouts))
        for so_far, count in prefixes[-1].items():
            for added, ways in sweep.layouts.items():
                joined[so_far + added] += count * ways
        prefixes.append(joined)

    # 2. Whatever the frontier does not hold lies anywhere in the interior.
    interior, whole = len(frontier.interior), prefixes.pop()
    fewest, most = max(min(whole), mines - interior), min(max(whole), mines)
    weights: Counts = defaultdict(int, _interior_ways(interior, mines, range(fewest, most + 1)))
    through = {k: count * weights[k] for k, count in whole.items()}
    if not any(through.values()):
        return []
    mined = sum(weight * (mines - k) for k, weight in through.items())
    weighed: list[Weighed] = [(frontier.interior, mined, sum(through.values()) * interior - mined)]

    # 3. Walk back: `weights` is what all later components and the interior make of a count.
    for sweep, before in zip(reversed(sweeps), reversed(prefixes), strict=True):
        _charge(budget, weights, 2 * len(sweep.layouts))
        layouts = sweep.layouts
        own = {j: sum(count * weights[k + j] for k, count in before.items()) for j in layouts}
        weighed += _weigh_groups(sweep, own)
        weights = {k: sum(ways * weights[k + j] for j, ways in layouts.items()) for k in before}
    return weighed


def _interior_ways(cells: int, mines: int, totals: range) -> Counts:
    """C(cells, mines - k) for each frontier total k, times one common factor.

    Neighbouring binomials differ by a small ratio, where each alone may have a million bits.
    """
    rising = accumulate((mines - k for k in totals[:-1]), mul, initial=1)
    falling = accumulate((cells - mines + k for k in totals[:0:-1]), mul, initial=1)
    return dict(zip(totals, map(mul, rising, reversed(list(falling))), strict=False))


def _charge(budget: Budget, counts: Counts, passes: int) -> None:
    length = 1 + max(counts.values()).bit_length() // _BITS_PER_OPERATION
    budget.spend(len(counts) * passes * length**2)
    budget.store(len(counts) * length)


def _weigh_groups(sweep: Sweep, weights: Counts) -> Iterator[Weighed]:
    return ((group.cells, mined, free) for group, mined, free in sweep.weigh(weights))


def _solution(board: Board, weighed: list[Weighed], budget: Budget) -> Solution:
    flat: list[float | None] = [None] * len(board.faces)
    safe: list[int] = []
    mines: list[int] = []
    for cells, mined, free in weighed:
        if not mined:
            safe += cells
            probability = 0.0
        elif not free:
            mines += cells
            probability = 1.0
        else:
            # Rounding must not make a doubt look like a certainty.
            probability = min(max(mined / (mined + free), nextafter(0, 1)), nextafter(1, 0))
        for cell in cells:
            flat[cell] = probability
    cols = board.cols
    return Solution(
        Outcome.SOLVED,
        tuple(tuple(flat[at : at + cols]) for at in range(0, len(flat), cols)),
        tuple(divmod(cell, cols) for cell in sorted(safe)),
        tuple(divmod(cell, cols) for cell in sorted(mines)),
        budget.spent,
    )
