"""A campaign being played. Each level is a stored game of its own."""

from dataclasses import replace
from typing import Any, Self

from demine.engine import peek
from demine.engine.campaign import Difficulty, Level
from demine.engine.dice import Dice
from demine.engine.errors import BoardError
from demine.engine.grid import Cell
from demine.engine.move import Status
from demine.engine.rules import CAMPAIGN
from demine.session.keeper import Keeper
from demine.session.sweep import Dealing, Sweep
from demine.store.entry import Saved, Summary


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
        dealing = replace(self.dealing, seed=seed, layout=None)
        sweep = self.begin(self._slot.keeper, self.level.following(), dealing)
        # The score counts the levels before this one, so their help counts too.
        sweep.assisted = self.assisted
        return sweep

    def safe_cell(self) -> Cell:
        self.mark_assisted()
        return peek.safe_cell(self.game)

    def best_square(self) -> Cell:
        self.mark_assisted()
        return peek.best_square(self.game)

    def _summary(self) -> Summary:
        summary = super()._summary()
        levels_won = self.level.number - (self.game.status is not Status.WON)
        merit = None if summary.merit is None else -levels_won
        return replace(summary, variant=self.level.difficulty.value, score=levels_won, merit=merit)

    def _setup(self) -> dict[str, Any]:
        level = self.level
        return super()._setup() | {"difficulty": level.difficulty.value, "level": level.number}
