"""A game on a server. It lives in the store alone, and is rebuilt for each request."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

from demine.engine.errors import DemineError
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.layout import Layout
from demine.engine.measures import performance
from demine.engine.move import Action, Move, Status
from demine.engine.record import Record
from demine.engine.rules import MODES, RULES
from demine.session.dealing import Dealing
from demine.session.records import stored_record
from demine.session.report import Report, headline
from demine.session.sweep import summarise
from demine.store.entry import Result, Summary
from demine.store.hosted import Change, Hosting, Ledger

MAX_COMMANDS = 50_000
"""In one game: five for each cell of the largest board."""

_parse_layout = lru_cache(maxsize=512)(Layout.parse)


class Control(StrEnum):
    UNDO = "undo"
    PAUSE = "pause"
    RESUME = "resume"


class Command(NamedTuple):
    action: Action | Control
    cell: Cell | None = None


class NoSuchGame(DemineError):
    """Also for another player's game, so that nobody learns that it exists."""


class OutOfOrder(DemineError):
    """Some command before this one has not arrived."""


class NeedsBoard(Exception):
    """Nothing was saved: give `make` some seconds, outside the transaction, and obey again."""

    def __init__(self, start: Cell, make: Callable[[float], Layout]) -> None:
        self.start, self.make = start, make


class Board(NamedTuple):
    """The answer to `NeedsBoard`. Without a layout, none could be made and nothing opens."""

    start: Cell
    layout: Layout | None


def first_state(
    player: str, game: Game, dealing: Dealing, now: float, day: str | None = None
) -> Change:
    """A new game, ready to store. A try at the `day`'s board is ranked, although it was given."""
    assisted = day is None and (dealing.is_known or game.rules.name not in MODES)
    summary = summarise(game, dealing, game.moves[-1].ms if game.moves else 0, assisted)
    if day:
        summary = replace(summary, variant=daily_variant(day))
    start = game.start and game.grid.index(game.start)
    since = now if game.start and not game.is_over else None
    hosting = Hosting(player, day, 0, len(game.moves), game.position.faces, start, since)
    setup = dealing.to_setup(game.seed) | {"layout": str(game.layout)}
    return Change(summary, hosting, setup, game.moves)


def daily_variant(day: str) -> str:
    return f"daily {day}"


class HostedGame:
    def __init__(self, ledger: Ledger, game_id: int, player: str, now: float) -> None:
        stored = ledger.games.get(game_id)
        if stored is None or stored.hosting.player != player:
            raise NoSuchGame(f"you have no game {game_id}")
        self.id, self._ledger, self._stored = game_id, ledger, stored
        summary, hosting = stored.entry.summary, stored.hosting
        self.assisted = summary.assisted
        self.commands = hosting.commands
        self.day = hosting.day
        self.is_running = hosting.running_since is not None
        # Another worker's clock may be a little behind; time must not run backwards.
        since = hosting.running_since or now
        elapsed_ms = max(0, int((now - since) * 1000))
        self.ms = summary.ms + elapsed_ms
        # Not `now`: dropping the odd part of a millisecond would slow a fast player's clock.
        self._clock_read_at = since + elapsed_ms / 1000
        self._undoes_a_loss = False

        layout, rules = _parse_layout(stored.setup["layout"]), RULES[summary.game]
        self.dealing = Dealing.from_setup(stored.setup, layout)
        self._saved_moves = hosting.stored_moves
        """How many of the stored moves still stand."""
        if hosting.start is None or summary.result is not Result.LEFT:
            self._replay(layout, [])
        else:
            self.game = Game.midway(layout, rules, hosting.faces, layout.grid.cell(hosting.start))
            self._unread_moves = hosting.stored_moves

    def _replay(self, layout: Layout, newer: list[Move]) -> None:
        """The whole game, for the few things that need its past."""
        moves = self._ledger.moves(self.id) if self._stored.hosting.stored_moves else []
        rules, seed = RULES[self._stored.entry.summary.game], int(self._stored.setup["seed"], 16)
        self.game = Game(layout, rules, moves + newer, self.dealing.protection, seed)
        self._unread_moves = 0

    def obey(self, first: int, commands: Sequence[Command], board: Board | None = None) -> None:
        """Takes the commands numbered from `first`, but for those that it has taken already.

        It may stop early; `commands` then says from where to send the rest again.
        """
        if first > self.commands:
            raise OutOfOrder(f"the next move is number {self.commands}, not {first}")
        if first + len(commands) > MAX_COMMANDS:
            raise DemineError(f"a game has at most {MAX_COMMANDS:,} moves")
        has_undone = False
        for action, cell in commands[self.commands - first :]:
            if action is Control.UNDO:
                # Each undo is a replay, and a loss must reach the log before it is taken back.
                if has_undone or self._has_unsaved_loss:
                    return
                has_undone = True
            if isinstance(action, Control):
                self._control(action)
            elif cell is None:
                raise DemineError(f"the move {action} needs a cell")
            elif not self._needs_board(action, cell):
                self._play(action, cell)
            elif board is None:
                size, seed = self.game.layout.size, self.game.seed
                raise NeedsBoard(cell, partial(self.dealing.no_guess_layout, size, cell, seed))
            elif board.start != cell:
                return
            elif board.layout:
                self.game.relay(board.layout)
                self._play(action, cell)
            self.commands += 1

    def _needs_board(self, action: Action, cell: Cell) -> bool:
        is_first_opening = action is Action.OPEN and self.dealing.awaits_board(self.game)
        return is_first_opening and not self.game.objection(action, cell)

    def _play(self, action: Action, cell: Cell) -> None:
        if action is Action.OPEN:
            # A fast player's page cannot know yet whether an earlier click has opened this cell.
            action = self.game.click_action(cell)
        self.game.play(Move(action, cell, self.ms))
        self._run_clock()

    def _control(self, control: Control) -> None:
        if control is Control.PAUSE:
            # A ranked game's clock never stops: its player has seen the board, and can think on.
            self.is_running &= not self.assisted
            return
        if control is Control.UNDO and self.game.rules.name in MODES:
            self._undo()
        self._run_clock()

    def _undo(self) -> None:
        if self._unread_moves:
            self._replay(self.game.layout, self.game.moves)
        was_lost = self.game.status is Status.LOST
        if self.game.status is not Status.WON and self.game.undo():
            self.assisted = True
            self._undoes_a_loss = was_lost
            self._saved_moves = min(self._saved_moves, len(self.game.moves))

    @property
    def _has_unsaved_loss(self) -> bool:
        is_saved = self._stored.entry.summary.result is Result.LOST
        return self.game.status is Status.LOST and not is_saved

    def _run_clock(self) -> None:
        self.is_running = self.game.start is not None and not self.game.is_over

    def mark_assisted(self) -> None:
        self.assisted |= not self.game.is_over

    def report(self) -> Report | None:
        if not self.game.is_over:
            return None
        summary = self._summary()
        played = replace(performance(self.game, self.ms), clicks=self._move_count)
        is_best = False
        if summary.merit is not None:
            best = self._ledger.best_merit(self._stored.hosting.player, summary, but_for=self.id)
            is_best = best is None or summary.merit < best
        is_won = self.game.status is Status.WON
        return Report(is_won, headline(self.game), played, is_best, self.assisted)

    def record(self) -> Record:
        """For a review. It gives the layout away, so the game must have ended."""
        if self.game.rules.name not in MODES:
            raise DemineError(f"a {self.game.rules.name} game has no review")
        if not self.game.is_over:
            raise DemineError("a game can be reviewed once it has ended")
        record = stored_record(self._stored.entry.summary, self._stored.setup, self.game.moves)
        return replace(record, player=None)

    def save(self) -> None:
        """Hands the ledger whatever has changed."""
        stored, game = self._stored, self.game
        if (self.commands, self.assisted) == (
            stored.hosting.commands,
            stored.entry.summary.assisted,
        ):
            return
        if self._undoes_a_loss:
            self._ledger.keep_copy(self.id)
        hosting = Hosting(
            stored.hosting.player,
            self.day,
            self.commands,
            self._move_count,
            game.position.faces,
            game.start and game.grid.index(game.start),
            self._clock_read_at if self.is_running else None,
        )
        setup = stored.setup if self._unread_moves else stored.setup | {"layout": str(game.layout)}
        new_moves = game.moves[self._saved_moves - self._unread_moves :]
        self._ledger.change(self.id, Change(self._summary(), hosting, setup, new_moves))

    @property
    def _move_count(self) -> int:
        return self._unread_moves + len(self.game.moves)

    def _summary(self) -> Summary:
        before = self._stored.entry.summary
        summary = summarise(self.game, self.dealing, self.ms, self.assisted)
        return replace(summary, variant=before.variant, name=before.name)
