"""Stepping through a reviewed game: all that the desktop and the terminal have in common."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

from demine.engine.errors import DemineError
from demine.engine.game import Game
from demine.engine.record import Record
from demine.session import aid
from demine.session.background import Background
from demine.session.names import sentence
from demine.solver.analysis import Analysis
from demine.solver.review import Judgement, Review, review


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

    @property
    def judgement(self) -> Judgement | None:
        """Of the move about to be made."""
        judgements = self.review.judgements if self.review else ()
        at = bisect_left(judgements, self.step, key=lambda judgement: judgement.number)
        return (
            judgements[at] if at < len(judgements) and judgements[at].number == self.step else None
        )

    def go_to(self, step: int) -> None:
        step = min(max(step, 0), len(self.record.moves))
        if step < self.step:
            self.game = self.record.game(step)
        for move in self.record.moves[self.step : step]:
            self.game.play(move)
        self.step = step
        self._refresh_odds()

    def go_on(self, direction: int, guesses_only: bool = False) -> None:
        """To the next judged move (1) or the one before (-1); past the last, to the end."""
        judgements = self.review.judgements if self.review else ()
        stops = [judgement.number for judgement in judgements if judgement.risk or not guesses_only]
        stops.append(len(self.record.moves))
        at = bisect_right(stops, self.step) if direction > 0 else bisect_left(stops, self.step) - 1
        if 0 <= at < len(stops):
            self.go_to(stops[at])

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._refresh_odds()

    def _refresh_odds(self) -> None:
        self.odds = None
        self._analyst.cancel()
        if self.shows_odds:
            self._analyst.start(
                aid.odds_job(self.game), partial(setattr, self, "odds"), self._apologise
            )

    def _take_review(self, found: Review) -> None:
        self.review, self.notice = found, ""

    def _apologise(self, fault: Exception) -> None:
        if not isinstance(fault, DemineError):
            raise fault
        self.notice = sentence(fault)


def _worded_review(record: Record) -> Review:
    found = review(record)
    # Reasons are worked out on first use, which must not fall to the thread that draws.
    _ = found.missed, [(j.better, j.proof_of_mine) for j in found.judgements], found.performance
    _ = [hesitation.waiting for hesitation in found.hesitations]
    return found
