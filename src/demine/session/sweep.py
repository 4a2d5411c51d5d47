"""A mine game being played: the engine's game with a clock and a place in the store."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.move import Action, Move, Status
from demine.engine.rules import CLASSIC, RULES, Rules
from demine.engine.size import Size
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper, Slot
from demine.session.stopwatch import Stopwatch
from demine.store.entry import Result, Saved, Summary

if TYPE_CHECKING:
    from demine.solver.hints import Hint

_layout_text = lru_cache(maxsize=8)(str)


class Sweep:
    def __init__(self, game: Game, dealing: Dealing, slot: Slot, assisted: bool, ms: int = 0):
        self.game = game
        self.dealing = dealing
        self.assisted = assisted
        self.clock = Stopwatch(ms)
        self._slot = slot
        self._laid_for: Cell | None = None

    @classmethod
    def new(cls, keeper: Keeper, size: Size, dealing: Dealing, rules: Rules = CLASSIC) -> Self:
        """A game that is stored from its first `save` or move."""
        return cls(dealing.new_game(size, rules), dealing, Slot(keeper), dealing.is_known)

    @classmethod
    def restored(cls, keeper: Keeper, saved: Saved) -> Self:
        """The game as it was saved, with its clock stopped."""
        setup, summary = saved.setup, saved.entry.summary
        layout = Layout.parse(setup["layout"])
        dealing = Dealing.from_setup(setup, layout)
        protection = None if dealing.layout else dealing.first_click
        game = Game(layout, RULES[summary.game], saved.moves, protection, int(setup["seed"], 16))
        return cls(game, dealing, Slot(keeper, saved), summary.assisted, summary.ms)

    def play(self, action: Action, cell: Cell) -> Sequence[int]:
        """Makes and saves a move. Returns the indices of the cells that it changed.

        Raises `NoBoardError`, and changes nothing, if no board could be made for a first opening.
        """
        if self.game.is_over:
            return ()
        if self.needs_board(action, cell):
            self.make_board(cell)
        move = Move(action, cell, self.clock.ms)
        changed = self.game.play(move)
        if self.game.is_over:
            self.clock.stop(move.ms)
        else:
            self.resume()
        self.save()
        return changed

    def needs_board(self, action: Action, cell: Cell) -> bool:
        """Whether this move must first wait for `make_board`."""
        is_opening = action is Action.OPEN and not self.game.objection(action, cell)
        return is_opening and self._awaits_board and self._laid_for != cell

    def make_board(self, start: Cell) -> None:
        """Lays a no-guess board for this first cell, which can take seconds."""
        self._lay(self.dealing.no_guess_layout(self.game.layout.size, start, self.game.seed), start)

    @property
    def _awaits_board(self) -> bool:
        return self.dealing.no_guess and not self.dealing.layout and self.game.start is None

    def _lay(self, layout: Layout, start: Cell) -> None:
        self.game.relay(layout)
        self._laid_for = start

    def pause(self) -> None:
        """Stops the clock and saves: for a pause, and before leaving."""
        if not self.game.is_over:
            self.clock.stop()
            self.save()

    def resume(self) -> None:
        if self.game.start is not None and not self.game.is_over:
            self.clock.start()

    def hint(self) -> "Hint":
        from demine.solver.hints import hint

        self.mark_assisted()
        return hint(self.game.position, self.game.moves[-1].cell if self.game.moves else None)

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
            variant=self.dealing.variant(game.layout.size.name),
            result=Result.of(game.status),
            rows=game.grid.rows,
            cols=game.grid.cols,
            ms=ms,
            score=game.points,
            assisted=self.assisted,
            merit=ms if game.status is Status.WON and not self.assisted else None,
        )

    def _setup(self) -> dict[str, Any]:
        return self.dealing.to_setup(self.game.seed) | {"layout": _layout_text(self.game.layout)}
