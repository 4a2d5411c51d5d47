"""What a player is told when a game ends, and the best times."""

from dataclasses import dataclass

from demine.engine.game import Game
from demine.engine.grid import label
from demine.engine.measures import Performance, performance
from demine.engine.move import Action, Status
from demine.engine.rules import MODES
from demine.session.keeper import Keeper
from demine.session.sweep import Sweep
from demine.store.entry import Entry

BEST_PLACES = 5


@dataclass(frozen=True)
class Report:
    is_won: bool
    headline: str
    performance: Performance
    is_personal_best: bool
    is_assisted: bool
    is_board_known: bool = False

    @property
    def figures(self) -> dict[str, str]:
        return figures(self.performance)

    @property
    def standing(self) -> str:
        if self.is_assisted:
            return why_unranked(self.is_board_known)
        if self.is_won:
            return "A personal best!" if self.is_personal_best else "Not a personal best."
        return ""


def why_unranked(is_board_known: bool) -> str:
    return f"{'The board was known' if is_board_known else 'Assisted'}, so not ranked."


def figures(played: Performance) -> dict[str, str]:
    """Each measure's name, and its value as text."""
    rate, is_whole = played.bbbv_per_second, played.solved_bbbv == played.bbbv
    return {
        "Time": f"{played.ms / 1000:.3f} s",
        "3BV": f"{played.bbbv}" if is_whole else f"{played.solved_bbbv}/{played.bbbv}",
        "3BV/s": "-" if rate is None else f"{rate:.2f}",
        "Efficiency": f"{played.efficiency:.0%}",
    }


def report(sweep: Sweep) -> Report:
    """For a game that has ended."""
    is_won = sweep.game.status is Status.WON
    played = performance(sweep.game, sweep.clock.ms)
    is_best, is_known = sweep.is_personal_best(), sweep.dealing.is_known
    return Report(is_won, headline(sweep.game), played, is_best, sweep.assisted, is_known)


def headline(game: Game) -> str:
    move = game.fatal_move
    if move is None:
        return "You won!"
    return {
        Action.OPEN: f"You opened a mine at {label(move.cell)}.",
        Action.CHORD: f"Your chord at {label(move.cell)} opened a mine: a flag was wrong.",
        Action.FLAG: "That was your last flag, and not all are on mines.",
    }[move.action]


def best_times(keeper: Keeper) -> dict[tuple[str, str], list[Entry]]:
    """The fastest unassisted wins, by mode and variant."""
    return {
        (mode, variant): keeper.best(mode, variant, BEST_PLACES)
        for mode in MODES
        for variant in keeper.ranked_variants(mode)
    }
