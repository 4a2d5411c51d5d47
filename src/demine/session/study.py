"""Stepping through a reviewed game: all that the desktop and the terminal have in common."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from demine.engine.errors import DemineError
from demine.engine.game import Game
from demine.engine.grid import Cell, label
from demine.engine.record import Record
from demine.session import aid
from demine.session.background import Background
from demine.session.commands import Command
from demine.session.marks import Mark, hint_marks
from demine.session.names import sentence
from demine.session.report import figures
from demine.solver.analysis import Analysis
from demine.solver.hints import Hint
from demine.solver.reasons.wording import percent
from demine.solver.review import Hesitation, Judgement, Review, Verdict, review

MEANINGS = {
    Command.LEFT: "back",
    Command.RIGHT: "forward",
    Command.UP: "earlier key move",
    Command.DOWN: "later key move",
    Command.ODDS: "odds",
    Command.OPEN: "play on from here",
    Command.REVIEW: "leave",
}
"""What the keys do in a review. A key move is a guess, a slip or the end of a hesitation."""


class Tone(Enum):
    GOOD = auto()
    DOUBTFUL = auto()
    BAD = auto()
    PLAIN = auto()
    FAINT = auto()


class Caption(NamedTuple):
    """A paragraph."""

    text: str
    tone: Tone = Tone.PLAIN


_TONES = {Verdict.PROVEN: Tone.GOOD, Verdict.BEST_GUESS: Tone.DOUBTFUL}


class Study:
    """Shows the board as it was before the move in hand, or after the last as it ended.

    As with a `Table`, slow work runs in the background, and `wake` says when to call `collect`.
    """

    def __init__(self, record: Record, wake: Callable[[], None]) -> None:
        self.record = record
        self.review: Review | None = None
        self.step = len(record.moves)
        """How many moves `game` has had."""
        self.game: Game = record.game()
        self.shows_odds = False
        self.odds: Analysis | None = None
        self.notice = "Reviewing..."
        self._reviewer, self._analyst = Background(wake), Background(wake)
        self._reviewer.start(partial(_worded_review, record), self._take_review, self._apologise)

    @property
    def is_busy(self) -> bool:
        return self._reviewer.is_busy or self._analyst.is_busy

    def collect(self) -> None:
        self._reviewer.collect()
        self._analyst.collect()

    # What to draw, beside `game` and `odds`

    @property
    def is_at_end(self) -> bool:
        return self.step == len(self.record.moves)

    @property
    def cursor(self) -> Cell | None:
        """The cell of the move about to be made."""
        return None if self.is_at_end else self.record.moves[self.step].cell

    @property
    def ms(self) -> int:
        """The clock at that move."""
        return self.record.ms if self.is_at_end else self.record.moves[self.step].ms

    @property
    def title(self) -> str:
        moves = len(self.record.moves)
        return "Review" if self.is_at_end else f"Move {self.step + 1} of {moves}"

    @property
    def judgement(self) -> Judgement | None:
        """Of the move about to be made."""
        judgements = self.review.judgements if self.review else ()
        at = bisect_left(judgements, self.step, key=lambda judgement: judgement.number)
        return (
            judgements[at] if at < len(judgements) and judgements[at].number == self.step else None
        )

    @property
    def hesitation(self) -> Hesitation | None:
        """The one that the move about to be made ended."""
        hesitations = self.review.hesitations if self.review else ()
        return next((each for each in hesitations if each.number == self.step), None)

    @property
    def advice(self) -> Hint | None:
        """The better move, or else what was waiting during a hesitation."""
        judgement, hesitation = self.judgement, self.hesitation
        return (judgement and judgement.better) or (hesitation.waiting if hesitation else None)

    @property
    def marks(self) -> dict[Cell, Mark]:
        marks = hint_marks(self.advice)
        if proof := self.judgement and self.judgement.proof_of_mine:
            marks |= dict.fromkeys(proof.focus, Mark.CLUE) | {proof.cell: Mark.MINE}
        return marks

    @property
    def captions(self) -> list[Caption]:
        """The most important first: the summary at the end, elsewhere the move's verdict."""
        notice = [Caption(self.notice)] if self.notice else []
        if self.review is None:
            return notice
        return notice + (_summary(self.review) if self.is_at_end else self._move_captions())

    def _move_captions(self) -> list[Caption]:
        judgement, hesitation = self.judgement, self.hesitation
        if judgement:
            words = f"{judgement.verdict.capitalize()}: {judgement.comment}"
            captions = [Caption(words, _TONES.get(judgement.verdict, Tone.BAD))]
        else:
            move = self.record.moves[self.step]
            captions = [Caption(f"The move at {label(move.cell)} opened nothing.", Tone.FAINT)]
        if hesitation:
            words = f"You hesitated for {_seconds(hesitation)}."
            if not (judgement and judgement.better):
                words += f" {hesitation.waiting.brief}"
            captions.append(Caption(words))
        return captions

    @property
    def reasons(self) -> list[str]:
        """In full, the reasons that the captions give in brief."""
        whole = (self.judgement and self.judgement.proof_of_mine, self.advice)
        return [each.text for each in whole if each]

    # Input

    def obey(self, command: Command) -> bool:
        """False for the front end's own business, such as playing on and leaving."""
        actions: dict[Command, Callable[[], None]] = {
            Command.LEFT: partial(self.go_on, -1),
            Command.RIGHT: partial(self.go_on, 1),
            Command.UP: partial(self.go_on, -1, guesses_only=True),
            Command.DOWN: partial(self.go_on, 1, guesses_only=True),
            Command.ODDS: self.toggle_odds,
        }
        if command in actions:
            actions[command]()
        return command in actions

    def go_to(self, step: int) -> None:
        step = min(max(step, 0), len(self.record.moves))
        if step < self.step:
            self.game = self.record.game(step)
        for move in self.record.moves[self.step : step]:
            self.game.play(move)
        self.step = step
        self._refresh_odds()

    def go_on(self, direction: int, guesses_only: bool = False) -> None:
        """To the next judged move (1) or the one before (-1); past the last, to the end.

        It always stops at a hesitation. From the end, `guesses_only` goes round to the first.
        """
        judgements = self.review.judgements if self.review else ()
        judged = {
            judgement.number for judgement in judgements if judgement.risk or not guesses_only
        }
        slow = {each.number for each in self.review.hesitations} if self.review else set()
        stops = sorted({*judged, *slow, len(self.record.moves)})
        at = bisect_right(stops, self.step) if direction > 0 else bisect_left(stops, self.step) - 1
        if at >= 0 and (guesses_only or at < len(stops)):
            self.go_to(stops[at % len(stops)])

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._refresh_odds()

    def _refresh_odds(self) -> None:
        self.odds = None
        self._analyst.cancel()
        if self.shows_odds:
            job = aid.odds_job(self.game, is_start_safe=self.record.is_start_safe)
            self._analyst.start(job, partial(setattr, self, "odds"), self._apologise)

    def _take_review(self, found: Review) -> None:
        self.review, self.notice = found, ""

    def _apologise(self, fault: Exception) -> None:
        if not isinstance(fault, DemineError):
            raise fault
        self.notice = sentence(fault)


def _seconds(hesitation: Hesitation) -> str:
    return f"{hesitation.ms / 1000:.1f} s"


def _summary(found: Review) -> list[Caption]:
    counts = found.counts
    has_slips = any(verdict.is_slip for verdict in counts)
    survival = percent(found.survival) if 0 < found.survival < 1 else f"{found.survival:.0%}"
    tally = ", ".join(f"{verdict} {counts[verdict]}" for verdict in Verdict if counts[verdict])
    measures = (f"{name} {value}" for name, value in figures(found.performance).items())
    pauses = ", ".join(f"{_seconds(h)} at move {h.number + 1}" for h in found.hesitations)
    captions = [
        Caption(found.summary, Tone.BAD if has_slips else Tone.GOOD),
        Caption(
            f"Chance of surviving your moves: {survival}. {tally.capitalize()}.".rstrip(" .") + "."
        ),
        Caption("   ".join(measures), Tone.FAINT),
    ]
    if pauses:
        captions.append(Caption(f"Longest hesitations: {pauses}.", Tone.FAINT))
    if not found.exact:
        captions.append(Caption("Some positions were too hard: their odds are estimates."))
    return captions


def _worded_review(record: Record) -> Review:
    found = review(record)
    # Reasons are worked out on first use, which must not fall to the thread that draws.
    _ = found.missed, [(j.better, j.proof_of_mine) for j in found.judgements], found.performance
    _ = [hesitation.waiting for hesitation in found.hesitations]
    return found
