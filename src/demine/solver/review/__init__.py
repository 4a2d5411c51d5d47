"""Judging a game's moves on what the player could see at the time."""

from demine.solver.review.judgement import Judgement, Verdict
from demine.solver.review.whole import Hesitation, Review, review

__all__ = ["Hesitation", "Judgement", "Review", "Verdict", "review"]
