"""How the mines get onto a board."""

from dataclasses import dataclass
from typing import Any, Self

from demine.engine.deal import FirstClick, deal
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.rules import Rules
from demine.engine.size import Size
from demine.session.seeds import fresh_seed
from demine.solver.grades import Grade


@dataclass(frozen=True)
class Dealing:
    first_click: FirstClick = FirstClick.SAFE
    seed: int | None = None
    """Set when the player chose it, and so may know the layout."""
    layout: Layout | None = None
    """A given layout: nothing protects the first click."""
    start: Cell | None = None
    """The given layout's first cell, which is opened for the player."""
    no_guess: bool = False
    logic: Grade | None = None

    @property
    def is_known(self) -> bool:
        return self.seed is not None or self.layout is not None

    @property
    def protection(self) -> FirstClick | None:
        return None if self.layout else self.first_click

    @property
    def is_start_safe(self) -> bool:
        return self.layout is None or self.start is not None

    def awaits_board(self, game: Game) -> bool:
        """Whether the game's layout is only a stand-in until its first opening."""
        return self.no_guess and not self.layout and game.start is None

    def new_game(self, size: Size, rules: Rules) -> Game:
        if self.layout is None:
            seed = fresh_seed() if self.seed is None else self.seed
            return Game(deal(size, seed), rules, first_click=self.first_click, seed=seed)
        game = Game(self.layout, rules)
        if self.start and not self.layout.is_mine(self.start):
            game.open(self.start)
        return game

    def no_guess_layout(
        self, size: Size, start: Cell, seed: int, seconds: float | None = None
    ) -> Layout:
        from demine.solver.no_guess import SECONDS, generate

        return generate(size, start, seed, self.first_click, self.logic, seconds or SECONDS)[0]

    def variant(self, board: str) -> str:
        """The name under which such games rank."""
        if not self.no_guess or self.layout:
            return board
        return f"{board}, no-guess" + (f" {self.logic}" if self.logic else "")

    def to_setup(self, dealt_seed: int) -> dict[str, Any]:
        """All but the layout, as JSON values."""
        return {
            "given": self.layout is not None,
            "start": self.start and list(self.start),
            "first_click": self.first_click.value,
            "seed": f"{dealt_seed if self.seed is None else self.seed:x}",
            "seeded": self.seed is not None,
            "no_guess": self.no_guess,
            "logic": self.logic and self.logic.value,
        }

    @classmethod
    def from_setup(cls, setup: dict[str, Any], layout: Layout) -> Self:
        return cls(
            FirstClick(setup["first_click"]),
            seed=int(setup["seed"], 16) if setup["seeded"] else None,
            layout=layout if setup["given"] else None,
            start=(start[0], start[1]) if (start := setup.get("start")) else None,
            no_guess=setup["no_guess"],
            logic=setup["logic"] and Grade(setup["logic"]),
        )
