"""The order in which to sweep a component. Its cost grows exponentially with the cut's width."""

from collections import Counter
from math import exp, log

from demine.solver.reference.budget import Budget
from demine.solver.reference.frontier import Frontier, Group

_MAX_STARTS = 32
_STEPS_PER_STATE = 500
_MAX_WIDTH = 600.0
"""Keeps `exp` finite; far beyond what any budget can sweep."""


def sweep_order(frontier: Frontier, numbers: list[int], budget: Budget) -> list[Group]:
    """The best of a few greedy orders: more of them, the dearer the sweep looks."""
    room = {number: frontier.room(number) for number in numbers}
    best: list[Group] = []
    least_states, began = float("inf"), budget.spent
    # Breadth-first search ends at a far end of the component, which is the likeliest start.
    for start in numbers[:: -1 - len(numbers) // _MAX_STARTS]:
        order, states = _greedy_order(frontier, room, start, budget)
        if states < least_states:
            best, least_states = order, states
        if least_states * _STEPS_PER_STATE < budget.spent - began:
            break
    return best


def _greedy_order(
    frontier: Frontier, room: dict[int, int], start: int, budget: Budget
) -> tuple[list[Group], float]:
    """Always finishes the number that leaves the narrowest cut. Also bounds the states made."""
    placed: dict[Group, None] = {}
    covered: Counter[int] = Counter()

    def width(number: int, cells: int) -> float:
        """The log of how many needs the number can have once `cells` of its cells are decided."""
        need = frontier.needs[number]
        return log(min(need, cells, room[number] - need, room[number] - cells) + 1)

    def widening(groups: list[Group]) -> float:
        added: Counter[int] = Counter()
        for group in groups:
            for number in group.numbers:
                added[number] += len(group.cells)
        budget.spend(20 * len(added))
        return sum(width(n, covered[n] + added[n]) - width(n, covered[n]) for n in added)

    def unplaced(number: int) -> list[Group]:
        return [group for group in frontier.groups_at[number] if group not in placed]

    half_done, cut, states = [start], 0.0, 0.0
    while half_done:
        for group in min(map(unplaced, half_done), key=widening):
            cut += widening([group])
            states += exp(min(cut, _MAX_WIDTH))
            placed[group] = None
            half_done += [n for n in group.numbers if not covered[n] and n != start]
            covered.update(dict.fromkeys(group.numbers, len(group.cells)))
        half_done = [number for number in half_done if covered[number] < room[number]]
    return list(placed), states
