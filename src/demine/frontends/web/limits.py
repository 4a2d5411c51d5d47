"""What the server refuses. docs/deployment.md states these for operators."""

import time
from collections import OrderedDict

BODY_BYTES = 32 * 1024
REVIEW_BODY_BYTES = 1024 * 1024
"""A replay file, or a reviewed game's moves. It is also what nginx lets through by default."""
REVIEWED_MOVES = 20_000
"""As JSON they fit that body."""
STATISTICS_SECONDS = 2.0
"""Of reviewing a player's latest games; the rest are left out."""
REVIEW_SECONDS = 10.0
MOVES_PER_REQUEST = 200
REQUESTS_PER_SECOND = 60
REQUEST_BURST = 300
PLAYERS_PER_ADDRESS = 10
"""One address may send as much as this many players, since cookies cost nothing."""
SOLVER_JOBS = 4
"""At once in a worker, and one a player."""
SOLVER_STEPS = 300_000_000
"""About a third of a second for an exact analysis, and as much again for an estimate."""
GENERATOR_SECONDS = 3.0
WORK_MS_PER_SECOND = 100
"""Of processor time on one player's games. Replaying a very long one holds up the others."""
WORK_MS_BURST = 2000

_REMEMBERED_SENDERS = 50_000


class RateLimit:
    """A token bucket for each sender. A worker counts alone, and may forget at any time."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, sender: str) -> bool:
        now = time.monotonic()
        tokens, counted_at = self._buckets.pop(sender, (self._burst, now))
        tokens = min(self._burst, tokens + (now - counted_at) * self._per_second)
        is_allowed = tokens >= 1
        self._buckets[sender] = (tokens - is_allowed, now)
        if len(self._buckets) > _REMEMBERED_SENDERS:
            self._buckets.popitem(last=False)
        return is_allowed

    def charge(self, sender: str, tokens: float) -> None:
        """For a request that was allowed and proved dear. The sender may go into debt."""
        if bucket := self._buckets.get(sender):
            self._buckets[sender] = (bucket[0] - tokens, bucket[1])
