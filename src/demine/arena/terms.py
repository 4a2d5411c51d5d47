"""What a run is: which bots play which boards."""

from dataclasses import dataclass

from demine.engine.deal import FirstClick, deal
from demine.engine.game import Game
from demine.engine.size import Size

_SEEDS_PER_RUN = 1 << 64


@dataclass(frozen=True)
class Terms:
    bots: tuple[str, ...]
    size: Size
    first_click: FirstClick
    seed: int

    def game_seed(self, number: int) -> int:
        """From the run's seed and the game's number alone, however the games are shared out."""
        return self.seed * _SEEDS_PER_RUN + number

    def game(self, number: int) -> Game:
        seed = self.game_seed(number)
        return Game(deal(self.size, seed), first_click=self.first_click, seed=seed)
