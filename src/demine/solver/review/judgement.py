"""One opening or chord, judged."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from demine.engine.grid import Cell, label
from demine.engine.move import Action, Move
from demine.engine.position import Position
from demine.solver.analysis import Analysis
from demine.solver.bot import choose
from demine.solver.hints import Hint
from demine.solver.reasons import Reason, explain
from demine.solver.reasons.wording import a_risk
from demine.solver.review.pointer import Pointer
from demine.solver.review.risk import is_unavoidable_coin_flip, risk_of_opening

CLEARLY_SAFER = 0.95
"""A guess is risky if it survives less than this share as often as the safest cell. Good players
give up a little safety for a cell that tells more."""


class Verdict(StrEnum):
    PROVEN = "proven"
    BEST_GUESS = "best guess"
    RISKY_GUESS = "risky guess"
    NEEDLESS_GUESS = "needless guess"
    BLUNDER = "blunder"

    @property
    def is_slip(self) -> bool:
        return self not in (Verdict.PROVEN, Verdict.BEST_GUESS)


@dataclass(frozen=True)
class Sight:
    """What the player saw before a move that was not proven."""

    position: Position
    analysis: Analysis
    targets: tuple[Cell, ...]


@dataclass(frozen=True)
class Judgement:
    number: int
    """The move's index in the record."""
    move: Move
    verdict: Verdict
    risk: float = 0.0
    best_risk: float = 0.0
    """The safest cell's."""
    sight: Sight | None = field(default=None, repr=False)
    is_coin_flip: bool = False
    """A 50/50 that nothing could ever settle, taken although a safer cell existed."""

    @cached_property
    def _pointer(self) -> Pointer | None:
        if self.sight is None or not self.verdict.is_slip:
            return None
        return Pointer(self.sight.position, self.sight.analysis, self.move.cell)

    @property
    def better(self) -> Hint | None:
        """For a slip, the better move and its reason. Worked out on first use."""
        return self._pointer.hint if self._pointer else None

    @property
    def better_cell(self) -> Cell | None:
        """The cell of `better`, which is often far cheaper to find."""
        return self._pointer.cell if self._pointer else None

    @cached_property
    def proof_of_mine(self) -> Reason | None:
        """For a blunder: why the cell had to be a mine."""
        if self.sight is None or self.verdict is not Verdict.BLUNDER:
            return None
        position, analysis = self.sight.position, self.sight.analysis
        mine = next((cell for cell in self.sight.targets if cell in analysis.mines), None)
        return None if mine is None else explain(position, mine, analysis)

    @property
    def missed(self) -> Reason | None:
        """The deduction that would have prevented this slip."""
        return self.proof_of_mine or (self.better.reason if self.better else None)

    @property
    def comment(self) -> str:
        """The verdict's grounds, and for a slip the better move."""
        cell = label(self.move.cell)
        what = f"The chord at {cell}" if self.move.action is Action.CHORD else cell
        if self.sight is None:
            return f"{what} was certainly safe."
        risk = a_risk(self.risk)
        match self.verdict:
            case Verdict.BEST_GUESS if self.is_coin_flip:
                return f"{what} was a 50/50 that nothing could settle, so it was right to take it."
            case Verdict.BEST_GUESS if not _is_about_as_safe(self.risk, self.best_risk):
                return f"{what} had {risk}. Safer cells would have led to fewer wins."
            case Verdict.BEST_GUESS:
                return f"{what} had {risk}, and no cell was clearly safer."
            case Verdict.BLUNDER:
                grounds = (
                    f"{what} had to open a mine."
                    if self.move.action is Action.CHORD
                    else f"{what} was certainly a mine."
                )
                if self.proof_of_mine:
                    grounds += f" {self.proof_of_mine.brief}"
            case _ if self.move.action is Action.CHORD:
                grounds = f"{what} trusted an unproven flag, and had {risk}."
            case _:
                grounds = f"{what} had {risk}."
        better = self._pointer
        if better is None or better.cell is None:
            return grounds
        if self.sight.analysis.safe:
            # The way to a safe cell often starts with the mine that was just proven.
            proof = self.proof_of_mine.brief if self.proof_of_mine else ""
            why = better.brief.removeprefix(proof).strip()
            return f"{grounds} Better: {label(better.cell)}. {why}"
        own = self.sight.analysis.probabilities[better.cell[0]][better.cell[1]] or 0.0
        why = ", which leads to more wins even so" if own >= self.risk else ""
        return f"{grounds} Better: {label(better.cell)}, with {a_risk(own)}{why}."


def judge_guess(number: int, move: Move, sight: Sight, steps: int) -> Judgement:
    position, analysis, targets = sight.position, sight.analysis, sight.targets
    risk = risk_of_opening(position, analysis, targets, steps)
    risks = (each for row in analysis.probabilities for each in row if each is not None)
    best_risk = 0.0 if analysis.safe else min(risk, *risks)
    doubtful = [cell for cell in targets if cell not in analysis.safe]
    if risk == 1:
        verdict = Verdict.BLUNDER
    elif _is_about_as_safe(risk, best_risk) and not analysis.safe:
        verdict = Verdict.BEST_GUESS
    elif len(doubtful) == 1 and is_unavoidable_coin_flip(position, analysis, doubtful[0], steps):
        return Judgement(number, move, Verdict.BEST_GUESS, 0.5, best_risk, sight, is_coin_flip=True)
    elif analysis.safe:
        verdict = Verdict.NEEDLESS_GUESS
    elif doubtful == [choose(position, analysis)]:
        verdict = Verdict.BEST_GUESS
    else:
        verdict = Verdict.RISKY_GUESS
    return Judgement(number, move, verdict, risk, best_risk, sight)


def _is_about_as_safe(risk: float, best_risk: float) -> bool:
    return 1 - risk >= CLEARLY_SAFER * (1 - best_risk)
