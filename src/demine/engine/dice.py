"""Random numbers that a seed fixes on every platform and in every release."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count
from struct import unpack

_WORD_RANGE = 1 << 64


class Dice:
    """BLAKE2b in counter mode.

    The standard library does not promise that its sampling methods stay the same, and its
    generator can be predicted from its output, which here is a half-opened board.
    """

    def __init__(self, seed: int, purpose: str) -> None:
        """`purpose` keeps apart the streams that one seed feeds."""
        self._words = _words(f"{purpose}:{seed:x}:")

    def word(self) -> int:
        """64 random bits."""
        return next(self._words)

    def below(self, bound: int) -> int:
        fair_limit = _WORD_RANGE - _WORD_RANGE % bound
        while (word := self.word()) >= fair_limit:
            pass
        return word % bound

    def sample(self, population: int, amount: int) -> list[int]:
        """`amount` different numbers below `population`, in random order."""
        # Fisher-Yates that stores only the swaps, so the cost follows `amount`.
        swapped: dict[int, int] = {}
        chosen = []
        for at in range(amount):
            other = at + self.below(population - at)
            chosen.append(swapped.get(other, other))
            swapped[other] = swapped.pop(at, at)
        return chosen


def _words(key: str) -> Iterator[int]:
    for block in count():
        yield from unpack(">8Q", blake2b(f"{key}{block}".encode()).digest())
