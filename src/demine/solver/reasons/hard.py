"""The step that one number or two cannot take: a chain, or the mine count."""

from collections.abc import Sequence
from dataclasses import replace

from demine.engine.position import Position
from demine.solver.reasons.clues import Clue, cells_of, closed_cells, linked
from demine.solver.reasons.deduction import Deduction
from demine.solver.reasons.forcing import Forcing
from demine.solver.reasons.smallest import smallest
from demine.solver.reasons.step import Rule, Step

_POOL = 40
_NOWHERE = -1


def total_clue(position: Position) -> Clue:
    return Clue(_NOWHERE, closed_cells(position), position.mines)


def chain_step(position: Position, basis: Deduction, cell: int, is_mine: bool) -> Step | None:
    """Proves `cell` from the numbers and what `basis` knows, if they suffice."""
    pool = linked(basis.unsettled(), cell)
    forcing = Forcing(position.grid, cell)
    enough = forcing.nearest(pool)
    if enough is None:
        return None
    core = forcing.minimal(enough)
    core = smallest(pool[:_POOL], cell, is_mine, len(core)) or core
    touched = cells_of(basis.clues[clue.at] for clue in core)
    premises = basis.proven(touched)
    trial = _trial(core, cell, is_mine)
    return _argue(_step(core, cell, is_mine, premises), trial.clash or _squeeze(trial))


def count_step(position: Position, basis: Deduction, cell: int, is_mine: bool) -> Step:
    """Proves a certain `cell` from the mine total. `basis` must hold every clue."""
    known = basis.known
    whole = total_clue(position)
    total = Clue(_NOWHERE, whole.cells.difference(known), whole.need - len(known) + len(basis.safe))
    # Clues that need much of few cells are kept longest, as they count the most mines.
    clues = sorted(basis.unsettled(), key=lambda clue: (-clue.need, len(clue.cells)))
    core = sorted(Forcing(position.grid, cell).minimal(clues, total))
    step = _step(core, cell, is_mine, dict(known), total.need)

    touched, held = cells_of(core), sum(clue.need for clue in core)
    if cell not in touched:
        are_apart = len(touched) == sum(len(clue.cells) for clue in core)
        if not is_mine and are_apart and held == total.need:
            return replace(step, rule=Rule.ALL_COUNTED)
        if is_mine and total.need - held == len(total.cells - touched):
            return replace(step, rule=Rule.ALL_NEEDED)
    trial = _trial(core, cell, is_mine)
    return _argue(step, trial.clash or _miscount(trial, total))


def _step(
    core: Sequence[Clue],
    cell: int,
    is_mine: bool,
    premises: dict[int, Step],
    left: int | None = None,
) -> Step:
    return Step(Rule.EVERY_LAYOUT, tuple(core), *_verdict(cell, is_mine), premises, left)


def _verdict(cell: int, is_mine: bool) -> tuple[frozenset[int], frozenset[int]]:
    """A step's mines and safe cells."""
    return (frozenset([cell]), frozenset()) if is_mine else (frozenset(), frozenset([cell]))


def _argue(step: Step, clash: Step | None) -> Step:
    return replace(step, rule=Rule.TRIAL, clash=clash) if clash else step


def _trial(core: Sequence[Clue], cell: int, is_mine: bool) -> Deduction:
    """All that follows from supposing the opposite."""
    trial = Deduction(core)
    trial.learn(Step(Rule.SUPPOSED, (), *_verdict(cell, not is_mine)))
    trial.run(pairs=True)
    return trial


def _squeeze(trial: Deduction) -> Step | None:
    """Finds a clue that its neighbours together leave too few mines, or too many."""
    clues = trial.unsettled()
    for hub in clues:
        near = [clue for clue in clues if clue is not hub and clue.cells & hub.cells]
        limiting = [clue for clue in near if clue.need < len(clue.cells & hub.cells)]
        pushing = [clue for clue in near if clue.need > len(clue.cells - hub.cells)]
        most = sum(clue.need for clue in limiting) + len(hub.cells - cells_of(limiting))
        fewest = sum(clue.need - len(clue.cells - hub.cells) for clue in pushing)
        shares = sum(len(clue.cells & hub.cells) for clue in pushing)
        if most < hub.need:
            rule, used = Rule.STARVED, (hub, *limiting)
        elif fewest > hub.need and shares == len(hub.cells & cells_of(pushing)):
            rule, used = Rule.FLOODED, (hub, *pushing)
        else:
            continue
        touched = cells_of(trial.clues[clue.at] for clue in used)
        return Step(rule, used, premises=trial.proven(touched))
    return None


def _miscount(trial: Deduction, total: Clue) -> Step | None:
    """Shows that a trial ends with too many mines or too few, if adding up clues can."""
    mines = trial.proven(trial.known, mines=True)
    left = total.need - len(mines)
    clues = sorted(trial.unsettled(), key=lambda clue: (-clue.need, len(clue.cells)))
    apart: list[Clue] = []
    taken: set[int] = set()
    for clue in clues:
        if taken.isdisjoint(clue.cells):
            apart.append(clue)
            taken |= clue.cells
    if sum(clue.need for clue in apart) > left:
        return Step(Rule.OVER_TOTAL, tuple(apart), premises=mines, left=total.need)
    for chosen in (apart, clues):
        others = total.cells.difference(trial.known, cells_of(chosen))
        if sum(clue.need for clue in chosen) + len(others) < left:
            rest = Clue(_NOWHERE, others, len(others))
            return Step(
                Rule.UNDER_TOTAL, (*chosen, rest), premises=dict(trial.known), left=total.need
            )
    return None
