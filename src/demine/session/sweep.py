"""A mine game being played: the engine's game with a clock and a place in the store."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.move import Action, Move, Status
from demine.engine.record import Record
from demine.engine.rules import CLASSIC, MODES, RULES, Rules
from demine.engine.size import Size
from demine.session import aid
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper, Slot
from demine.session.records import played_on
from demine.session.stopwatch import Stopwatch
from demine.store.entry import Result, Saved, Summary

if TYPE_CHECKING:
    from demine.solver.analysis import Analysis
    from demine.solver.hints import Hint

_layout_text = lru_cache(maxsize=8)(str)


def summarise(game: Game, dealing: Dealing, ms: int, assisted: bool) -> Summary:
    return Summary(
        game=game.rules.name,
        variant=dealing.variant(game.layout.size.name),
        result=Result.of(game.status),
        rows=game.grid.rows,
        cols=game.grid.cols,
        ms=ms,
        score=game.points,
        assisted=assisted,
        merit=ms if game.status is Status.WON and not assisted else None,
    )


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

    @staticmethod
    def played_on(keeper: Keeper, record: Record, step: int) -> "Sweep":
        """An assisted game of its own, from where the record stood after `step` moves."""
        game, dealing = played_on(record, step)
        return Sweep(game, dealing, Slot(keeper), True, game.moves[-1].ms if game.moves else 0)

    @classmethod
    def restored(cls, keeper: Keeper, saved: Saved) -> Self:
        """The game as it was saved, with its clock stopped."""
        setup, summary = saved.setup, saved.entry.summary
        layout = Layout.parse(setup["layout"])
        dealing = Dealing.from_setup(setup, layout)
        game = Game(
            layout, RULES[summary.game], saved.moves, dealing.protection, int(setup["seed"], 16)
        )
        return cls(game, dealing, Slot(keeper, saved), summary.assisted, summary.ms)

    @property
    def record(self) -> Record:
        game = self.game
        moves, is_start_safe = tuple(game.moves), self.dealing.is_start_safe
        return Record(game.layout, moves, self.clock.ms, game.rules, is_start_safe)

    def successor(self, size: Size, dealing: Dealing, rules: Rules) -> "Sweep":
        """The next game. It takes this one's place in the log if this one was never touched."""
        sweep = Sweep.new(self._slot.keeper, size, dealing, rules)
        if not self.game.moves and self.game.rules.name in MODES:
            sweep._slot = self._slot
        return sweep

    def play(self, action: Action, cell: Cell) -> Sequence[int]:
        """Makes and saves a move. Returns the indices of the cells that it changed.

        Raises `NoBoardError`, and changes nothing, if no board could be made for a first opening.
        """
        if self.game.is_over:
            return ()
        if self.needs_board(action, cell):
            self.lay(self.board_for(cell), cell)
        move = Move(action, cell, self.clock.ms)
        changed = self.game.play(move)
        if self.game.is_over:
            self.clock.stop(move.ms)
        else:
            self.resume()
        self.save()
        return changed

    def needs_board(self, action: Action, cell: Cell) -> bool:
        """Whether this move must first wait for `board_for` and `lay`."""
        is_opening = action is Action.OPEN and not self.game.objection(action, cell)
        return is_opening and self._awaits_board and self._laid_for != cell

    def board_for(self, start: Cell) -> Layout:
        """A no-guess board, which can take seconds. It changes nothing, so any thread may ask."""
        return self.dealing.no_guess_layout(self.game.layout.size, start, self.game.seed)

    def lay(self, layout: Layout, start: Cell) -> None:
        self.game.relay(layout)
        self._laid_for = start

    @property
    def _awaits_board(self) -> bool:
        return self.dealing.awaits_board(self.game)

    def undo(self) -> bool:
        """Takes back a move. A loss stays in the log, and play goes on as a game of its own."""
        was_lost = self.game.status is Status.LOST
        if self.game.status is Status.WON or not self.game.undo():
            return False
        if was_lost:
            self._slot = Slot(self._slot.keeper)
        self.assisted = True
        self.resume()
        self.save()
        return True

    def pause(self) -> None:
        """Stops the clock and saves: for a pause, and before leaving."""
        if not self.game.is_over:
            self.clock.stop()
            self.save()

    def resume(self) -> None:
        if self.game.start is not None and not self.game.is_over:
            self.clock.start()

    def hint_job(self) -> "Callable[[], Hint]":
        self.mark_assisted()
        return aid.hint_job(self.game, self.game.moves[-1].cell if self.game.moves else None)

    def odds_job(self) -> "Callable[[], Analysis]":
        self.mark_assisted()
        return aid.odds_job(self.game)

    def share_code(self) -> str:
        code = aid.share_code(self.game)
        self.mark_assisted()
        return code

    def is_personal_best(self) -> bool:
        summary = self._summary()
        best = (
            []
            if summary.merit is None
            else self._slot.keeper.best(summary.game, summary.variant, 1)
        )
        return bool(best) and best[0].receipt == self._slot.receipt

    def mark_assisted(self) -> None:
        if not self.assisted and not self.game.is_over:
            self.assisted = True
            self.save()

    def save(self) -> None:
        self._slot.save(self._summary(), self._setup(), self.game.moves)

    def _summary(self) -> Summary:
        return summarise(self.game, self.dealing, self.clock.ms, self.assisted)

    def _setup(self) -> dict[str, Any]:
        return self.dealing.to_setup(self.game.seed) | {"layout": _layout_text(self.game.layout)}
