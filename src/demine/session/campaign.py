"""A campaign being played. Each level is a stored game of its own."""

from dataclasses import replace
from typing import Any, Self

from demine.engine import peek
from demine.engine.campaign import Difficulty, Level
from demine.engine.deal import clear_start
from demine.engine.dice import Dice
from demine.engine.errors import BoardError, NoBoardError
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.move import Status
from demine.engine.rules import CAMPAIGN
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper
from demine.session.sweep import Sweep
from demine.store.entry import Saved, Summary

PEEKED = "I peeked at the mines to find it."

_BEST_SQUARE_TRIES = 50


class CampaignLevel(Sweep):
    level: Level

    @classmethod
    def begin(cls, keeper: Keeper, level: Level, dealing: Dealing) -> Self:
        given = dealing.layout
        if given and given.grid != level.size.grid:
            raise BoardError(f"the layout is {given.grid}, but the level is {level.size.grid}")
        sweep = cls.new(keeper, level.size, dealing, CAMPAIGN)
        sweep.level = level
        return sweep

    @classmethod
    def restored(cls, keeper: Keeper, saved: Saved) -> Self:
        sweep = super().restored(keeper, saved)
        summary = saved.entry.summary
        difficulty = Difficulty(saved.setup["difficulty"])
        sweep.level = Level(summary.rows, summary.cols, difficulty, saved.setup["level"])
        return sweep

    @classmethod
    def resumable(cls, keeper: Keeper) -> Self | None:
        """Where the latest campaign stands; None if it ended, or there is none."""
        sweep = keeper.restore([CAMPAIGN.name], lambda saved: cls.restored(keeper, saved))
        # A process killed between two levels leaves only the won one behind.
        return sweep.following() if sweep and sweep.game.is_over else sweep

    def following(self) -> Self | None:
        """The next level, if this one was won and is not the last."""
        if self.game.status is not Status.WON or self.level.is_last:
            return None
        seed = None if self.dealing.seed is None else Dice(self.dealing.seed, "level").word()
        dealing = replace(self.dealing, seed=seed, layout=None, start=None)
        sweep = self.begin(self._slot.keeper, self.level.following(), dealing)
        # The score counts the levels before this one, so their help counts too.
        sweep.assisted = self.assisted
        return sweep

    def advice(self) -> tuple[Cell, str | None]:
        """A closed cell without a mine, and the reason; None if it took a peek."""
        if self._awaits_board:
            return self.best_square(), None
        hint = self.hint_job()()
        if hint.reason and hint.cell:
            return hint.cell, hint.reason.text
        return peek.safe_cell(self.game), None

    def best_square(self) -> Cell:
        if self._awaits_board and self._laid_for is None:
            self._lay_for_best_square()
        self.mark_assisted()
        return peek.best_square(self.game)

    def _lay_for_best_square(self) -> None:
        """A board that needs no guess from its own best square, so that following `w` keeps it."""
        from demine.solver.no_guess import grade

        size, dice = self.game.layout.size, Dice(self.game.seed, "best square")
        for _ in range(_BEST_SQUARE_TRIES):
            layout = self.dealing.no_guess_layout(size, size.grid.centre, dice.word())
            best = peek.best_square(Game(layout, CAMPAIGN, self.game.moves))
            found = grade(layout, best)
            is_kept = clear_start(layout, best, self.dealing.first_click, 0) is layout
            if found and is_kept and self.dealing.logic in (None, found):
                self.lay(layout, best)
                return
        raise NoBoardError("found no best square for a no-guess board: any first square is safe")

    def _summary(self) -> Summary:
        summary = super()._summary()
        levels_won = self.level.number - (self.game.status is not Status.WON)
        merit = None if summary.merit is None else -levels_won
        return replace(
            summary,
            variant=self.dealing.variant(self.level.difficulty.value),
            score=levels_won,
            merit=merit,
        )

    def _setup(self) -> dict[str, Any]:
        level = self.level
        return super()._setup() | {"difficulty": level.difficulty.value, "level": level.number}
