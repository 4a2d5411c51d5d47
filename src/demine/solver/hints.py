"""What to tell a player who asks for help."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from heapq import nsmallest

from demine.engine.face import CLOSED, FLAG
from demine.engine.grid import Cell, label
from demine.engine.position import Position
from demine.solver.analysis import Analysis, analyse
from demine.solver.bot import choose
from demine.solver.reasons import Reason
from demine.solver.reasons.clues import frontier, read_clue
from demine.solver.reasons.deduction import Deduction
from demine.solver.reasons.finding import difficulty, prove
from demine.solver.reasons.step import Step
from demine.solver.reasons.telling import news, tell
from demine.solver.reasons.wording import a_risk, counted, listed, percent

_REACHES = (60, 1_000, 30_000)
"""How many of the nearest numbers are read, in turn."""
_MOST_COMPARED = 24
_MOST_PROVED = 4
_CELLS_A_NUMBER = 3
"""How much further off a hint may be for each number less to read."""
_MOST_MINES_NAMED = 3

_Distance = Callable[[int], float]


@dataclass(frozen=True)
class Hint:
    cell: Cell | None
    """The cell to open next; None when only mines are left."""
    reason: Reason | None
    """Why `cell` is safe; None for a guess."""
    risk: float
    """The chance that `cell` is a mine."""
    text: str
    brief: str
    """The point alone, for a status bar."""
    numbers: tuple[Cell, ...] = ()
    """Open cells to highlight."""
    involved: tuple[Cell, ...] = ()
    """Closed cells to highlight, other than `cell` and `mines`."""
    mines: tuple[Cell, ...] = ()
    """Proven mines to highlight."""
    wrong_flag: Cell | None = None
    """`cell` again, if it is proven safe and has a flag to lift first."""


def hint(position: Position, near: Cell | None = None, analysis: Analysis | None = None) -> Hint:
    """A wrong flag, else the easiest safe cell, else the best guess. `near` is the last move."""
    analysis = analysis or analyse(position)
    grid = position.grid
    row, col = grid.centre if near is None else near

    def distance(index: int) -> float:
        return abs(complex(index // grid.cols - row, index % grid.cols - col))

    safe = [grid.index(cell) for cell in analysis.safe]
    numbers = nsmallest(_REACHES[-1], frontier(position), key=distance)
    proofs = _plain_proofs(position, numbers, distance) if safe or not analysis.exact else {}
    proofs = proofs or _nearest_proofs(position, safe, distance)
    flagged = [index for index in safe if position.faces[index] == FLAG]
    wrong = _nearest_proofs(position, flagged, distance)
    if wrong:
        # A wrong flag must not make the hint harder than the position is.
        easiest = min(map(difficulty, proofs.values()))
        proofs = {at: last for at, last in wrong.items() if difficulty(last) <= easiest} or proofs

    def effort(index: int) -> float:
        steps = news(position, index, proofs[index])
        return _CELLS_A_NUMBER * sum(len(step.clues) for step in steps) + distance(index)

    if proofs:
        index = min(proofs, key=effort)
        advice = _safe_hint(position, index, proofs[index])
    else:
        advice = _guess(position, analysis, distance)
    if wrong and not advice.wrong_flag:
        note = f" Also, the flag on {label(grid.cell(min(wrong, key=distance)))} is wrong."
        return replace(advice, text=advice.text + note, brief=advice.brief + note)
    return _warn_of_extra_flags(position, numbers, advice)


def _nearest_proofs(position: Position, safe: list[int], distance: _Distance) -> dict[int, Step]:
    nearest = nsmallest(_MOST_PROVED, safe, key=distance)
    return {index: prove(position, index, is_mine=False) for index in nearest}


def _plain_proofs(position: Position, numbers: list[int], distance: _Distance) -> dict[int, Step]:
    """Safe cells that one number proves or, if there is none anywhere, that pairs do."""
    deductions = []
    for reach in _REACHES:
        deductions.append(Deduction(read_clue(position, at) for at in numbers[:reach]))
        if found := _first_safe(deductions[-1], distance, pairs=False):
            return found
        if reach >= len(numbers):
            break
    for deduction in deductions:
        if found := _first_safe(deduction, distance, pairs=True):
            return found
    return {}


def _first_safe(deduction: Deduction, distance: _Distance, *, pairs: bool) -> dict[int, Step]:
    deduction.run(pairs=pairs, until=lambda: deduction.safe)
    nearest = nsmallest(_MOST_COMPARED, sorted(deduction.safe), key=distance)
    return {index: deduction.known[index] for index in nearest}


def _safe_hint(position: Position, index: int, last: Step) -> Hint:
    reason = tell(position, index, last)
    is_flagged = position.is_flagged(reason.cell)
    warning = f"The flag on {label(reason.cell)} is wrong. " if is_flagged else ""
    return Hint(
        cell=reason.cell,
        reason=reason,
        risk=0.0,
        text=warning + reason.text,
        brief=warning + reason.brief,
        numbers=reason.focus,
        involved=reason.involved,
        mines=reason.mines,
        wrong_flag=reason.cell if is_flagged else None,
    )


def _guess(position: Position, analysis: Analysis, distance: _Distance) -> Hint:
    closed = position.faces.count(CLOSED) + position.faces.count(FLAG)
    unflagged = tuple(cell for cell in analysis.mines if not position.is_flagged(cell))
    if closed == position.mines:
        text = "Nothing is left to open" + (": every closed cell is a mine." if closed else ".")
        return Hint(None, None, 0.0, text, text, mines=unflagged)
    cell = choose(position, analysis)
    risk = analysis.probabilities[cell[0]][cell[1]] or 0.0
    if closed == position.grid.area:
        text = f"Nothing is open yet, so there is nothing to work out. Start at {label(cell)}."
        return Hint(cell, None, risk, text, f"Nothing is open yet: start at {label(cell)}.")

    if analysis.exact:
        verdict, odds = "No cell is certainly safe.", a_risk(risk)
    else:
        verdict, odds = "No safe cell was found.", f"an estimated {percent(risk)} risk"
    lift = " (lift its flag first)" if position.is_flagged(cell) else ""
    least = min(each for row in analysis.probabilities for each in row if each is not None)
    if percent(least) == percent(risk):
        text = brief = f"{verdict} The best odds are at {label(cell)}{lift}, with {odds}."
    else:
        brief = f"{verdict} The best guess is {label(cell)}{lift}, with {odds}."
        text = f"{brief} The safest cell has {a_risk(least)}, but would lead to fewer wins."
    if unflagged:
        grid = position.grid
        nearest = nsmallest(_MOST_MINES_NAMED, unflagged, key=lambda at: distance(grid.index(at)))
        names = [label(mine) for mine in sorted(nearest)]
        names += [f"{more} more"] if (more := len(unflagged) - len(nearest)) else []
        are = "a certain mine" if len(unflagged) == 1 else "certain mines"
        text += f" You can also flag {listed(names)}: {are}."
    return Hint(cell, None, risk, text, brief, mines=unflagged)


def _warn_of_extra_flags(position: Position, numbers: list[int], advice: Hint) -> Hint:
    """Flags can be wrong together although no single one is provably so."""
    faces, grid = position.faces, position.grid
    for at in numbers if FLAG in faces and not advice.wrong_flag else ():
        flags = [faces[cell] for cell in grid.around(at)].count(FLAG)
        if flags > faces[at]:
            warning = (
                f"The {faces[at]} at {label(grid.cell(at))} touches {counted(flags, 'flag')}, "
                "so at least one is wrong. "
            )
            return replace(
                advice,
                text=warning + advice.text,
                brief=warning + advice.brief,
                numbers=tuple(sorted({*advice.numbers, grid.cell(at)})),
            )
    return advice
