"""A mine game being played: the engine's game with a clock and a place in the store."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from demine.engine.deal import FirstClick, deal
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.move import Action, Move, Status
from demine.engine.rules import CLASSIC, RULES, Rules
from demine.engine.size import Size
from demine.session.keeper import Keeper, Slot
from demine.session.seeds import fresh_seed
from demine.session.stopwatch import Stopwatch
from demine.store.entry import Result, Saved, Summary

_layout_text = lru_cache(maxsize=8)(str)


@dataclass(frozen=True)
class Dealing:
    """How the mines get onto the board."""

    first_click: FirstClick = FirstClick.SAFE
    seed: int | None = None
    """Set when the player chose it, and so may know the layout."""
    layout: Layout | None = None
    """A given layout: nothing protects the first click."""

    @property
    def is_known(self) -> bool:
        return self.seed is not None or self.layout is not None

    def new_game(self, size: Size, rules: Rules) -> Game:
        if self.layout:
            return Game(self.layout, rules)
        seed = fresh_seed() if self.seed is None else self.seed
        return Game(deal(size, seed), rules, first_click=self.first_click, seed=seed)


class Sweep:
    def __init__(self, game: Game, dealing: Dealing, slot: Slot, assisted: bool, ms: int = 0):
        self.game = game
        self.dealing = dealing
        self.assisted = assisted
        self.clock = Stopwatch(ms)
        self._slot = slot

    @classmethod
    def new(cls, keeper: Keeper, size: Size, dealing: Dealing, rules: Rules = CLASSIC) -> Self:
        """A game that is stored from its first `save` or move."""
        return cls(dealing.new_game(size, rules), dealing, Slot(keeper), dealing.is_known)

    @classmethod
    def restored(cls, keeper: Keeper, saved: Saved) -> Self:
        """The game as it was saved, with its clock stopped."""
        setup, summary = saved.setup, saved.entry.summary
        layout = Layout.parse(setup["layout"])
        seed = int(setup["seed"], 16)
        dealing = Dealing(FirstClick(setup["first_click"]), seed if setup["seeded"] else None)
        if setup["given"]:
            dealing = replace(dealing, layout=layout)
        protection = None if dealing.layout else dealing.first_click
        game = Game(layout, RULES[summary.game], saved.moves, protection, seed)
        return cls(game, dealing, Slot(keeper, saved), summary.assisted, summary.ms)

    def play(self, action: Action, cell: Cell) -> Sequence[int]:
        """Makes and saves a move. Returns the indices of the cells that it changed."""
        if self.game.is_over:
            return ()
        move = Move(action, cell, self.clock.ms)
        changed = self.game.play(move)
        if self.game.is_over:
            self.clock.stop(move.ms)
        else:
            self.resume()
        self.save()
        return changed

    def pause(self) -> None:
        """Stops the clock and saves: for a pause, and before leaving."""
        if not self.game.is_over:
            self.clock.stop()
            self.save()

    def resume(self) -> None:
        if self.game.start is not None and not self.game.is_over:
            self.clock.start()

    def mark_assisted(self) -> None:
        if not self.assisted and not self.game.is_over:
            self.assisted = True
            self.save()

    def save(self) -> None:
        self._slot.save(self._summary(), self._setup(), self.game.moves)

    def _summary(self) -> Summary:
        game, ms = self.game, self.clock.ms
        return Summary(
            game=game.rules.name,
            variant=game.layout.size.name,
            result=Result.of(game.status),
            rows=game.grid.rows,
            cols=game.grid.cols,
            ms=ms,
            score=game.points,
            assisted=self.assisted,
            merit=ms if game.status is Status.WON and not self.assisted else None,
        )

    def _setup(self) -> dict[str, Any]:
        seed = self.game.seed if self.dealing.seed is None else self.dealing.seed
        return {
            "layout": _layout_text(self.game.layout),
            "given": self.dealing.layout is not None,
            "first_click": self.dealing.first_click.value,
            "seed": f"{seed:x}",
            "seeded": self.dealing.seed is not None,
        }
