"""A whole game, reviewed."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from math import prod

from demine.engine.face import CLOSED
from demine.engine.game import Game
from demine.engine.grid import Cell, label
from demine.engine.measures import Performance, performance
from demine.engine.move import Action, Move, Status
from demine.engine.position import Position
from demine.engine.record import Record
from demine.solver.analysis import analyse_within
from demine.solver.hints import Hint, hint
from demine.solver.reasons import Reason
from demine.solver.reasons.wording import a_risk, counted, percent
from demine.solver.review.judgement import Judgement, Sight, Verdict, judge_guess

HESITATIONS = 3
HESITATION_MS = 1500
"""A shorter pause is only the hand moving."""
STEPS = 300_000_000
"""The budget for one position."""


@dataclass(frozen=True)
class Hesitation:
    number: int
    """The index of the move that ended it."""
    ms: int
    position: Position
    near: Cell

    @cached_property
    def waiting(self) -> Hint:
        """The deduction that was there to be found, or the best odds if there was none."""
        return hint(self.position, self.near, analyse_within(self.position, STEPS))


@dataclass(frozen=True)
class Review:
    record: Record
    game: Game
    """As it ended."""
    judgements: tuple[Judgement, ...]
    """For each opening and chord that opened something."""
    hesitations: tuple[Hesitation, ...]
    """The longest first."""
    exact: bool

    @cached_property
    def performance(self) -> Performance:
        return performance(self.game, self.record.ms)

    @property
    def survival(self) -> float:
        """The chance of surviving every guess that was taken."""
        return prod((1 - judgement.risk for judgement in self.judgements), start=1.0)

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(judgement.verdict for judgement in self.judgements)

    @property
    def missed(self) -> list[Reason]:
        """The deductions that a slip overlooked or a hesitation waited on."""
        slipped = {j.number: j.missed for j in self.judgements if j.verdict.is_slip}
        waited = [h.waiting.reason for h in self.hesitations if h.number not in slipped]
        return [reason for reason in (*slipped.values(), *waited) if reason]

    @property
    def summary(self) -> str:
        """Skill or luck, in one sentence."""
        counts = self.counts
        guesses = len(self.judgements) - counts[Verdict.PROVEN]
        slips = guesses - counts[Verdict.BEST_GUESS]
        if self.game.status is Status.LOST:
            return self._loss()
        if self.game.status is Status.PLAYING:
            so_far = counted(slips, "slip") if slips else "no slip"
            return f"Unfinished, so neither skill nor luck has decided it: {so_far} so far."
        if slips:
            return f"Luck: you won, but got away with {counted(slips, 'avoidable risk')}."
        if guesses:
            taken = "your one guess was" if guesses == 1 else f"all {guesses} guesses were"
            return f"Skill, with some luck: you won, and {taken} sound."
        return "Skill: you won without a single guess."

    def _loss(self) -> str:
        if self.game.moves[-1].action is Action.FLAG:
            return "Your fault, not luck: the last flag ends the game, and some were on safe cells."
        last = self.judgements[-1]
        cell, risk = label(last.move.cell), a_risk(last.risk)
        what = f"your chord at {cell}" if last.move.action is Action.CHORD else cell
        match last.verdict:
            case Verdict.BLUNDER:
                return f"Your fault, not luck: the numbers proved that {what} would hit a mine."
            case Verdict.NEEDLESS_GUESS:
                return f"Your fault, not luck: {what} had {risk}, while another cell was safe."
            case Verdict.RISKY_GUESS:
                return (
                    f"Partly your fault, partly luck: you had to guess, but {what} had {risk} "
                    f"and the safest cell {percent(last.best_risk)}."
                )
        return f"Bad luck, not your fault: {what} was a sound guess, with {risk}."


def review(record: Record, check: Callable[[], None] = lambda: None) -> Review:
    """`check` runs before each analysis, and may raise to give up."""
    game, judgements, is_exact = Game(record.layout, record.rules), [], True
    pauses = _longest_pauses(record)
    hesitations = []
    # What is proven stays proven, so most moves need no analysis of their own.
    proven: set[Cell] = set()
    for number, move in enumerate(record.moves):
        if number in pauses and game.start and not game.is_over:
            hesitations.append(Hesitation(number, pauses[number], game.position, move.cell))
        if targets := _targets(game, move):
            if game.start is None and record.is_start_safe and not record.layout.is_mine(move.cell):
                proven.add(move.cell)
            judgement = Judgement(number, move, Verdict.PROVEN)
            if not proven.issuperset(targets):
                check()
                position = game.position
                analysis = analyse_within(position, STEPS)
                is_exact &= analysis.exact
                proven.update(analysis.safe)
                if not proven.issuperset(targets):
                    judgement = judge_guess(number, move, Sight(position, analysis, targets), STEPS)
            judgements.append(judgement)
        game.play(move)
    hesitations.sort(key=lambda hesitation: -hesitation.ms)
    return Review(record, game, tuple(judgements), tuple(hesitations), is_exact)


def _targets(game: Game, move: Move) -> tuple[Cell, ...]:
    """The cells that the move opens by choice, not by cascade."""
    if move.action is Action.FLAG or game.objection(move.action, move.cell):
        return ()
    if game.face(move.cell) >= CLOSED:
        return (move.cell,)
    return tuple(cell for cell in game.grid.neighbours(move.cell) if game.face(cell) == CLOSED)


def _longest_pauses(record: Record) -> dict[int, int]:
    moves = record.moves
    pauses = ((moves[at].ms - moves[at - 1].ms, at) for at in range(1, len(moves)))
    return {at: ms for ms, at in nlargest(HESITATIONS, pauses) if ms >= HESITATION_MS}
