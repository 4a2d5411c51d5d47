"""A game as it is stored, exported and reviewed."""

from dataclasses import dataclass

from demine.engine.game import Game
from demine.engine.layout import Layout
from demine.engine.move import Move
from demine.engine.rules import CLASSIC, Rules


@dataclass(frozen=True)
class Record:
    layout: Layout
    moves: tuple[Move, ...]
    ms: int
    """The clock at the end."""
    rules: Rules = CLASSIC
    is_start_safe: bool = True
    """Whether the player could count on the first cell: it was protected, or opened for them."""
    player: str | None = None

    def game(self, moves: int | None = None) -> Game:
        """The game after that many moves, by default all."""
        return Game(self.layout, self.rules, self.moves[:moves])
