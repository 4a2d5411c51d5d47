"""Sharing out a run's games, and adding up the results in order."""

from collections import deque
from collections.abc import Callable, Iterator

from demine.arena.batch import Batch, Loss
from demine.arena.tally import Tally
from demine.arena.terms import Terms
from demine.arena.workers import Workers

_BATCH_SECONDS = 0.5
"""Long enough to hide the cost of sending a batch, short enough to lose little on a stop."""
_FIRST_BATCH = 4
_BATCHES_PER_WORKER = 3


def run(
    terms: Terms, games: int, workers: Workers, totals: list[Tally], losses_wanted: int = 0
) -> Iterator[tuple[list[Tally], list[Loss]]]:
    """Plays on from `totals` to `games`. After each batch, yields the totals and its kept losses.

    The totals always cover the first so many games, so they alone say where to resume.
    """
    following, size = totals[0].games, _FIRST_BATCH
    wanted = [losses_wanted] * len(terms.bots)
    in_hand: deque[Callable[[], Batch]] = deque()
    while following < games or in_hand:
        most_in_hand = _BATCHES_PER_WORKER * workers.slots()
        while following < games and len(in_hand) < most_in_hand:
            share = max(_FIRST_BATCH, (games - following) // most_in_hand)
            numbers = range(following, min(games, following + min(size, share)))
            in_hand.append(workers.submit(terms, numbers, max(wanted)))
            following = numbers.stop
        batch = in_hand.popleft()()
        totals = [total + tally for total, tally in zip(totals, batch.tallies, strict=True)]
        seconds = max(sum(total.cpu_seconds for total in totals), 1e-3)
        size = max(1, min(2 * size, int(_BATCH_SECONDS * totals[0].games / seconds)))
        kept = []
        for loss in batch.losses:
            if wanted[loss.bot]:
                wanted[loss.bot] -= 1
                kept.append(loss)
        yield totals, kept
