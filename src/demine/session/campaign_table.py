"""The campaign on a screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from demine.engine import peek
from demine.engine.errors import DemineError
from demine.engine.face import FLAG
from demine.engine.grid import Cell, label
from demine.session.campaign import PEEKED, CampaignLevel
from demine.session.table import Table

if TYPE_CHECKING:
    from demine.solver.hints import Hint


class CampaignTable(Table):
    """Its hints are never a guess: where nothing is proven, they peek."""

    sweep: CampaignLevel

    def advance(self) -> bool:
        """To the next level, if this one is won and there is another."""
        following = self.sweep.following()
        if following:
            self._seat(following)
            following.save()
        return following is not None

    def ask_best_square(self) -> None:
        if not (self.is_paused or self.game.is_over or self._dealer.is_busy):
            self._adviser.cancel()
            self._point_at(self.sweep.best_square, "Best square is {}.")

    def _take_hint(self, hint: "Hint") -> None:
        if hint.reason:
            super()._take_hint(hint)
            return
        is_stand_in = self.sweep.dealing.awaits_board(self.game)
        find = self.sweep.best_square if is_stand_in else lambda: peek.safe_cell(self.game)
        self._point_at(find, "Try to open square {}. " + PEEKED)

    def _point_at(self, find: Callable[[], Cell], words: str) -> None:
        from demine.solver.hints import Hint

        try:
            cell = find()
        except DemineError as fault:
            self._apologise(fault)
            return
        text = words.format(label(cell))
        if self.game.face(cell) == FLAG:
            text += " Your mark there is wrong: lift it first."
        super()._take_hint(Hint(cell, None, 0.0, text, text))
