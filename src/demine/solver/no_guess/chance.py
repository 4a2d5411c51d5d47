"""Random numbers that the kernel can repeat, and far faster than `Dice`."""

from collections.abc import Sequence

_WORD = (1 << 64) - 1


class Chance:
    """Chris Doty-Humphrey's SFC64: 256 bits of state, and not linear."""

    def __init__(self, key: tuple[int, int, int, int]) -> None:
        self._state = key

    def below(self, bound: int) -> int:
        """Fair to 1 part in 10^13 for a bound of up to a million."""
        a, b, c, counter = self._state
        word = (a + b + counter) & _WORD
        rotated = c << 24 | c >> 40
        self._state = (b ^ b >> 11, 9 * c & _WORD, (rotated + word) & _WORD, (counter + 1) & _WORD)
        return word % bound

    def choice(self, cells: Sequence[int]) -> int:
        return cells[self.below(len(cells))]
