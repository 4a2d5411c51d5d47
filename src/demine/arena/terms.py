"""What a run is: which bots play which boards."""

from dataclasses import dataclass

from demine.engine.deal import FirstClick, deal
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.size import Size
from demine.solver.grades import Grade

_SEEDS_PER_RUN = 1 << 64


@dataclass(frozen=True)
class Terms:
    bots: tuple[str, ...]
    size: Size
    first_click: FirstClick
    seed: int
    no_guess: bool = False
    logic: Grade | None = None

    def game_seed(self, number: int) -> int:
        """From the run's seed and the game's number alone, however the games are shared out."""
        return self.seed * _SEEDS_PER_RUN + number

    def game(self, number: int) -> Game:
        seed = self.game_seed(number)
        return Game(deal(self.size, seed), first_click=self.first_click, seed=seed)

    def no_guess_game(self, number: int, start: Cell) -> Game:
        """Such a board can be dealt only once its first cell is known."""
        from demine.solver.no_guess import generate

        seed = self.game_seed(number)
        return Game(generate(self.size, start, seed, self.first_click, self.logic)[0])
