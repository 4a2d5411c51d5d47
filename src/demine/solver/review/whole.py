"""A whole game, reviewed."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from math import isclose, prod

from demine.engine.face import CLOSED
from demine.engine.game import Game
from demine.engine.grid import Cell, Grid, label
from demine.engine.measures import Performance, performance
from demine.engine.move import Action, Status
from demine.engine.position import Position
from demine.engine.record import Record
from demine.solver.analysis import analyse_within
from demine.solver.hints import Hint
from demine.solver.reasons import Reason
from demine.solver.reasons.wording import a_risk, counted, percent
from demine.solver.review.judgement import Judgement, Sight, Verdict, judge_guess
from demine.solver.review.pointer import Pointer
from demine.solver.review.risk import chance_of_all_mines

HESITATIONS = 3
HESITATION_MS = 1500
"""A shorter pause is only the hand moving."""
STEPS = 300_000_000
"""The budget for one position."""
MOSTLY_SKILL = 0.75
"""A win is put down to luck if its slips were less likely than this to be survived."""


@dataclass(frozen=True)
class Hesitation:
    number: int
    """The index of the move that ended it."""
    ms: int
    position: Position
    near: Cell

    @cached_property
    def pointer(self) -> Pointer:
        """The cell and the words of `waiting`, which are often far cheaper to find."""
        return Pointer(self.position, analyse_within(self.position, STEPS), self.near)

    @property
    def waiting(self) -> Hint:
        """The deduction that was there to be found, or the best odds if there was none."""
        return self.pointer.hint


@dataclass(frozen=True)
class LastFlag:
    """The flag that ends a game of flags, which stakes it on every flag being right."""

    chance: float
    had_safe_cell: bool

    @property
    def is_sound(self) -> bool:
        return self.chance == 1 or (isclose(self.chance, 0.5) and not self.had_safe_cell)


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
    last_flag: LastFlag | None = None

    @cached_property
    def performance(self) -> Performance:
        return performance(self.game, self.record.ms)

    @property
    def survival(self) -> float:
        """The chance of surviving every guess that was taken."""
        flags = self.last_flag.chance if self.last_flag else 1.0
        return prod((1 - judgement.risk for judgement in self.judgements), start=flags)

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
        slips = [1 - each.risk for each in self.judgements if each.verdict.is_slip]
        guesses = self.counts[Verdict.BEST_GUESS]
        if self.last_flag and not self.last_flag.is_sound:
            slips.append(self.last_flag.chance)
        elif self.last_flag and self.last_flag.chance < 1:
            guesses += 1
        if self.game.status is Status.LOST:
            return self._loss()
        if self.game.status is Status.PLAYING:
            so_far = counted(len(slips), "slip") if slips else "no slip"
            return f"Unfinished, so neither skill nor luck has decided it: {so_far} so far."
        if slips:
            cause = "Mostly skill, with some luck" if prod(slips) >= MOSTLY_SKILL else "Luck"
            return f"{cause}: you won, but got away with {counted(len(slips), 'avoidable risk')}."
        if guesses:
            few = {1: "your one guess was", 2: "both guesses were"}
            taken = few.get(guesses, f"all {guesses} guesses were")
            luck = "some luck" if self.survival >= 0.5 else "a lot of luck"
            return f"Skill, with {luck}: you won, and {taken} sound."
        return "Skill: you won without a single guess."

    def _loss(self) -> str:
        if self.last_flag and self.last_flag.is_sound:
            return "Bad luck, not your fault: your last flag was a 50/50 with no safe cell left."
        if self.last_flag:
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
        is_first, changed = game.start is None, game.play(move)
        if not changed:
            continue
        if move.action is Action.FLAG:
            # The campaign's counter tells the player whether a mark is on a mine.
            is_told = game.rules.counts_only_right_flags and not is_first
            if is_told and not record.layout.is_mine(move.cell):
                proven.add(move.cell)
            continue
        if is_first and record.is_start_safe and not record.layout.is_mine(move.cell):
            proven.add(move.cell)
        targets = _targets(game.grid, move.cell, changed)
        if not proven.issuperset(targets):
            check()
            position = _before(game, changed)
            analysis = analyse_within(position, STEPS)
            is_exact &= analysis.exact
            proven.update(analysis.safe)
            if not proven.issuperset(targets):
                sight = Sight(position, analysis, targets)
                judgements.append(judge_guess(number, move, sight, STEPS))
                continue
        judgements.append(Judgement(number, move, Verdict.PROVEN))
    hesitations.sort(key=lambda hesitation: -hesitation.ms)
    return Review(record, game, tuple(judgements), tuple(hesitations), is_exact, _last_flag(game))


def _last_flag(game: Game) -> LastFlag | None:
    if not (game.rules.last_flag_can_lose and game.is_over):
        return None
    if game.moves[-1].action is not Action.FLAG:
        return None
    position = game.position
    analysis = analyse_within(position, STEPS)
    flagged = list(filter(position.is_flagged, position.grid))
    return LastFlag(chance_of_all_mines(position, analysis, flagged, STEPS), bool(analysis.safe))


def _targets(grid: Grid, cell: Cell, opened: Sequence[int]) -> tuple[Cell, ...]:
    """The cells that a move at `cell` opened by choice, not by cascade."""
    index = grid.index(cell)
    if opened[0] == index:
        return (cell,)
    return tuple(map(grid.cell, sorted(set(opened).intersection(grid.around(index)))))


def _before(game: Game, opened: Sequence[int]) -> Position:
    """The position before the last move. Most moves never need it, so it is not kept."""
    faces = bytearray(game.position.faces if game.is_over else game.faces())
    for index in opened:
        faces[index] = CLOSED
    return Position(game.grid.rows, game.grid.cols, game.layout.mines, bytes(faces))


def _longest_pauses(record: Record) -> dict[int, int]:
    moves = record.moves
    pauses = ((moves[at].ms - moves[at - 1].ms, at) for at in range(1, len(moves)))
    return {at: ms for ms, at in nlargest(HESITATIONS, pauses) if ms >= HESITATION_MS}
