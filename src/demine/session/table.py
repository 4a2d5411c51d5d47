"""A game on a screen: all that the desktop and the full-screen terminal have in common.

A front end feeds a `Table` its input and draws its attributes. Nothing here blocks: the solver and
the generator work in the background, and `wake` says when to call `collect` and draw again.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import sleep
from typing import TYPE_CHECKING, Self

from demine.engine.errors import DemineError
from demine.engine.face import FLAG
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.mouse import Button, Click, Mouse
from demine.engine.move import Action
from demine.engine.record import Record
from demine.engine.rules import MODES, Rules
from demine.formats import share_code
from demine.session import aid
from demine.session.background import Background
from demine.session.choice import MAX_SCREEN_SIDE, Choice, check_fits_a_screen
from demine.session.commands import STEPS, Command, moved
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper
from demine.session.marks import Mark, hint_marks
from demine.session.names import sentence
from demine.session.report import Report, report
from demine.session.sweep import Sweep

if TYPE_CHECKING:
    from demine.solver.analysis import Analysis
    from demine.solver.hints import Hint

BOT_MOVE_SECONDS = 0.1
BOT_GUESS_SECONDS = 1.5


def saved_game(keeper: Keeper) -> Sweep | None:
    """The latest classic or flags game, unless it has ended."""
    sweep = keeper.restore(MODES, lambda saved: Sweep.restored(keeper, saved))
    if sweep is None or sweep.game.is_over:
        return None
    return sweep if max(sweep.game.grid.rows, sweep.game.grid.cols) <= MAX_SCREEN_SIDE else None


def coded_game(code: str, rules: Rules) -> tuple[Choice, Dealing]:
    """The game that a share code stands for. Raises `DemineError` if the code is no good."""
    layout, start = share_code.decode(code)
    return Choice(layout.size, rules), Dealing(layout=layout, start=start)


class Table:
    def __init__(self, sweep: Sweep, wake: Callable[[], None]) -> None:
        """Shows `sweep`, and runs its clock if it has begun."""
        self.mouse = Mouse()
        self.shows_odds = False
        self._dealer, self._adviser, self._analyst = (Background(wake) for _ in range(3))
        self._seat(sweep)

    @classmethod
    def new(
        cls,
        keeper: Keeper,
        choice: Choice,
        wake: Callable[[], None],
        dealing: Dealing | None = None,
    ) -> Self:
        """A new game, already saved. `dealing` overrules the choice's own."""
        table = cls(Sweep.new(keeper, choice.size, dealing or choice.dealing(), choice.rules), wake)
        table.sweep.save()
        return table

    def _seat(self, sweep: Sweep) -> None:
        check_fits_a_screen(sweep.game.layout.size)
        self.sweep = sweep
        game = sweep.game
        self.cursor = game.moves[-1].cell if game.moves else game.grid.centre
        self.is_paused = False
        self.shows_odds = False
        self.is_bot_playing = False
        self._waiting_clicks: list[Click] = []
        self._is_hint_waiting = False
        self._dealer.cancel()
        self.mouse.cancel()
        self.mouse.cell = None
        sweep.resume()
        self._after_change()

    # What to draw, beside `game`, `sweep.clock`, `cursor`, `is_paused` and `marks`

    hint: "Hint | None"
    odds: "Analysis | None"
    """While `shows_odds`, once they are worked out."""
    report: Report | None
    """Once the game has ended."""
    notice: str
    """One line for the status bar, until the next move."""

    @property
    def game(self) -> Game:
        return self.sweep.game

    @property
    def marks(self) -> dict[Cell, Mark]:
        pressed = dict.fromkeys(self.mouse.pressed_cells(self.game), Mark.PRESSED)
        return hint_marks(self.hint) | pressed

    @property
    def is_busy(self) -> bool:
        return any(job.is_busy for job in (self._dealer, self._adviser, self._analyst))

    def collect(self) -> None:
        """Takes in whatever the background has finished."""
        for job in (self._dealer, self._adviser, self._analyst):
            job.collect()

    # Starting another game

    def start(self, choice: Choice, dealing: Dealing | None = None) -> None:
        self.pause()
        self._seat(self.sweep.successor(choice.size, dealing or choice.dealing(), choice.rules))
        self.sweep.save()

    def restart(self) -> None:
        """A fresh board of the same kind."""
        dealing = replace(self.sweep.dealing, seed=None, layout=None, start=None)
        self.start(Choice(self.game.layout.size, self.game.rules), dealing)

    def play_on(self, keeper: Keeper, record: Record, step: int) -> None:
        """Takes up a reviewed game from that step, as an assisted game."""
        self.pause()
        self._seat(Sweep.played_on(keeper, record, step))
        self.sweep.save()

    def enter_code(self, code: str) -> None:
        """Raises `DemineError`, and keeps the game, if the code is no good."""
        self.start(*coded_game(code, self.game.rules))

    # Input

    def press(self, button: Button, shift: bool = False) -> None:
        """Set `mouse.cell` first."""
        if not self.is_paused and (click := self.mouse.press(button, self.game, shift)):
            self.play(*click)

    def release(self, button: Button) -> None:
        if click := self.mouse.release(button, self.game):
            self.play(*click)

    def obey(self, command: Command) -> bool:
        """False for a command that is the front end's own business, such as the menu."""
        if command in STEPS:
            if not self.is_paused:
                self.cursor = moved(self.cursor, command, self.game.grid)
            return True
        actions: dict[Command, Callable[[], None]] = {
            Command.OPEN: self.resume if self.is_paused else self._click_cursor,
            Command.FLAG: partial(self.play, Action.FLAG, self.cursor),
            Command.CHORD: partial(self.play, Action.CHORD, self.cursor),
            Command.HINT: self.ask_hint,
            Command.ODDS: self.toggle_odds,
            Command.BOT: self.toggle_bot,
            Command.UNDO: self.undo,
            Command.PAUSE: self.resume if self.is_paused else self.pause,
            Command.NEW: self.restart,
        }
        if command in actions:
            actions[command]()
        return command in actions

    def _click_cursor(self) -> None:
        self.play(self.game.click_action(self.cursor), self.cursor)

    def play(self, action: Action, cell: Cell) -> None:
        if self.is_paused or self.game.is_over:
            return
        self.cursor = cell
        if self._dealer.is_busy:
            self._waiting_clicks.append((action, cell))
        elif self.sweep.needs_board(action, cell):
            self._waiting_clicks, self._is_hint_waiting = [(action, cell)], False
            self.notice = "Making a board that needs no guess..."
            self._dealer.start(
                partial(self.sweep.board_for, cell), self._take_board, self._apologise
            )
        elif self.sweep.play(action, cell):
            self._after_change()

    def _take_board(self, layout: Layout) -> None:
        clicks, self._waiting_clicks = self._waiting_clicks, []
        self.sweep.lay(layout, clicks[0][1])
        for click in clicks:
            self.play(*click)
        if self._is_hint_waiting:
            self.ask_hint()

    def undo(self) -> None:
        if self.is_paused or self._dealer.is_busy:
            return
        self._stop_bot()
        if self.sweep.undo():
            self._after_change()
        else:
            self.notice = "Nothing to undo."

    def pause(self) -> None:
        """Stops the clock, saves and hides the board. Also for leaving it, and for quitting."""
        self.mouse.cancel()
        self._stop_bot()
        if self._dealer.is_busy:
            self._dealer.cancel()
            self.notice = ""
        if not self.game.is_over and not self.is_paused:
            self.is_paused = True
            self.sweep.pause()

    def resume(self) -> None:
        self.is_paused = False
        self.sweep.resume()

    # Help

    def ask_hint(self) -> None:
        self._stop_bot()
        self._is_hint_waiting = self._dealer.is_busy
        if self.is_paused or self.game.is_over or self._is_hint_waiting:
            return
        self.notice = "Thinking..."
        self._adviser.start(self.sweep.hint_job(), self._take_hint, self._apologise)

    def _take_hint(self, hint: "Hint") -> None:
        self.hint, self.notice = hint, ""
        self.cursor = hint.cell or self.cursor

    def toggle_bot(self) -> None:
        """Lets the bot play on, as an assisted game, or takes the game back."""
        if self.is_bot_playing:
            self._stop_bot()
        elif not self.is_paused and not self.game.is_over:
            self.is_bot_playing = True
            if not self._dealer.is_busy:
                self._ask_bot()

    def _stop_bot(self) -> None:
        if self.is_bot_playing:
            self.is_bot_playing, self.hint, self.notice = False, None, ""
            self._adviser.cancel()

    def _ask_bot(self) -> None:
        self.hint, self.notice = None, "The bot is playing."
        self._adviser.start(self.sweep.hint_job(), self._show_bot_move, self._apologise)

    def _show_bot_move(self, hint: "Hint") -> None:
        if (cell := hint.cell) is None:
            self._stop_bot()
            return
        # Plain moves go by too fast to read; a guess waits, with its grounds.
        if hint.risk:
            self.hint, self.notice = hint, ""
        self.cursor = cell
        action = Action.FLAG if self.game.face(cell) == FLAG else Action.OPEN
        wait = partial(sleep, BOT_GUESS_SECONDS if hint.risk else BOT_MOVE_SECONDS)
        self._adviser.start(wait, lambda _: self.play(action, cell), self._apologise)

    def toggle_odds(self) -> None:
        if not self.is_paused:
            self.shows_odds = not self.shows_odds
            if self.notice == aid.FIRST_IS_SAFE:
                self.notice = ""
            self._refresh_odds()

    def _refresh_odds(self) -> None:
        self.odds = None
        self._analyst.cancel()
        if self.shows_odds:
            self._analyst.start(self.sweep.odds_job(), self._take_odds, self._apologise)

    def _take_odds(self, odds: "Analysis") -> None:
        self.odds = odds
        if aid.is_protected(self.game) and not self._dealer.is_busy:
            self.notice = aid.FIRST_IS_SAFE
        elif not odds.exact:
            self.notice = "This position is too hard to solve whole: the odds are estimates."

    def share_code(self, can_copy: bool = True) -> str | None:
        """The code to copy, or else to show. `notice` says what became of it."""
        try:
            code = self.sweep.share_code()
        except DemineError as fault:
            self._apologise(fault)
            return None
        copied = "Share code copied. " if can_copy else ""
        self.notice = (copied + ("" if self.game.is_over else "This game is unranked.")).strip()
        return code

    def _after_change(self) -> None:
        self._adviser.cancel()
        self.hint, self.notice = None, ""
        self.report = report(self.sweep) if self.game.is_over else None
        self.shows_odds &= not self.game.is_over
        self._refresh_odds()
        self.is_bot_playing &= not self.game.is_over
        if self.is_bot_playing:
            self._ask_bot()

    def _apologise(self, fault: Exception) -> None:
        if not isinstance(fault, DemineError):
            raise fault
        self._stop_bot()
        self.notice = sentence(fault)
