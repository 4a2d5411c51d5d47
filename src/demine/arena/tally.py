"""Counts that add up across batches, and what they show."""

from dataclasses import dataclass
from math import sqrt

_Z_95 = 1.959964


@dataclass(frozen=True)
class Tally:
    """One bot's games. The paired counts compare it with the run's first bot."""

    games: int = 0
    wins: int = 0
    won_alone: int = 0
    lost_alone: int = 0
    cpu_seconds: float = 0.0
    forfeits: int = 0
    first_forfeit: str | None = None

    def __add__(self, later: "Tally") -> "Tally":
        return Tally(
            self.games + later.games,
            self.wins + later.wins,
            self.won_alone + later.won_alone,
            self.lost_alone + later.lost_alone,
            self.cpu_seconds + later.cpu_seconds,
            self.forfeits + later.forfeits,
            self.first_forfeit or later.first_forfeit,
        )

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sensible for few games and for rates near 0 or 1."""
        extra = _Z_95**2
        centre = (self.wins + extra / 2) / (self.games + extra)
        spread = _Z_95 * sqrt(self.wins * (1 - self.win_rate) + extra / 4) / (self.games + extra)
        return max(0.0, min(centre - spread, self.win_rate)), min(
            1.0, max(centre + spread, self.win_rate)
        )

    @property
    def difference(self) -> float:
        return (self.won_alone - self.lost_alone) / self.games

    @property
    def difference_interval(self) -> tuple[float, float]:
        """The 95% interval of Agresti and Min for matched pairs: half a game added to each kind."""
        games, apart = self.games + 2, self.won_alone + self.lost_alone + 1
        centre = (self.won_alone - self.lost_alone) / games
        spread = _Z_95 * sqrt((apart / games - centre**2) / games)
        return max(-1.0, centre - spread), min(1.0, centre + spread)
