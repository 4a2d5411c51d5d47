"""A bot playing one game. It is shown positions and nothing else."""

import operator
import os
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, reduce
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from typing import Any

from demine.arena.terms import Terms
from demine.engine.deal import clear_start, deal
from demine.engine.errors import DemineError
from demine.engine.face import is_open
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.move import Status
from demine.engine.position import Position
from demine.solver import backend, bot
from demine.solver.analysis import analyse

_QUOTED_LENGTH = 200


class Forfeit(Exception):
    """The bot raised, or made an illegal move."""


class Player(ABC):
    def __init__(self, terms: Terms) -> None:
        self._terms = terms

    @abstractmethod
    def _move(self, position: Position) -> Any: ...

    def wins(self, number: int) -> bool:
        return self.play(number).status is Status.WON

    def play(self, number: int) -> Game:
        # So that a bot which rolls dice still plays each game the same way in any process.
        random.seed(number)
        game = self._terms.game(number)
        while not game.is_over:
            try:
                answer = self._move(game.position)
            except (Exception, SystemExit) as fault:
                raise Forfeit(f"raised {_described(fault)}{_place(fault)}") from fault
            cell = _legal_cell(game, answer)
            if self._terms.no_guess and game.start is None:
                game = self._terms.no_guess_game(number, cell)
            game.open(cell)
        return game


class Guest(Player):
    """Any callable from a position to a cell."""

    def __init__(self, terms: Terms, move: Callable[[Position], Any]) -> None:
        super().__init__(terms)
        self._callable = move

    def _move(self, position: Position) -> Any:
        return self._callable(position)


class BuiltIn(Player):
    def __init__(self, terms: Terms, style: bot.Style) -> None:
        super().__init__(terms)
        self._style = style
        self._start = bot.first_cell(terms.size.grid, terms.first_click)
        self._safe: list[Cell] = []

    def _move(self, position: Position) -> Cell:
        if not is_open(min(position.faces)):
            self._safe = []
            return self._start
        while self._safe:
            if position.number(cell := self._safe.pop()) is None:
                return cell
        analysis = analyse(position)
        self._safe = list(analysis.safe)
        return bot.choose(position, analysis, self._style)

    def wins(self, number: int) -> bool:
        """The same game as `play`, but without leaving the kernel between moves."""
        if backend.kernel and not self._terms.no_guess:
            terms, seed = self._terms, self._terms.game_seed(number)
            layout = clear_start(deal(terms.size, seed), self._start, terms.first_click, seed)
            is_won = self._kernel_bot.play(layout.faces, layout.grid.index(self._start))
            if is_won is not None:
                return bool(is_won)
        return super().wins(number)

    @cached_property
    def _kernel_bot(self) -> Any:
        size = self._terms.size
        return backend.kernel and backend.kernel.Bot(size.rows, size.cols, size.mines, self._style)


def load_player(name: str, terms: Terms) -> Player:
    """A built-in bot by its name, or `module:callable`."""
    if name in bot.STYLES:
        return BuiltIn(terms, bot.STYLES[name])
    module, _, path = name.partition(":")
    if not module or not path:
        raise DemineError(
            f"{name!r} is not a bot: choose {', '.join(bot.STYLES)} or module:callable"
        )
    if "/" in module or "\\" in module:
        raise DemineError(
            f"{name!r} is a path: run this in the bot's folder, or put that on PYTHONPATH, "
            f"and give --bot {Path(module).stem}:{path}"
        )
    # An installed command, unlike `python -m`, does not look in the current folder.
    if (here := os.path.abspath(os.curdir)) not in sys.path:  # noqa: PTH100
        sys.path.append(here)
    try:
        move = reduce(getattr, path.split("."), import_module(module.removesuffix(".py")))
    except (Exception, SystemExit) as fault:
        raise DemineError(f"cannot load the bot {name}: {_described(fault)}") from None
    if not callable(move):
        raise DemineError(f"the bot {name} is not callable")
    return Guest(terms, move)


def _legal_cell(game: Game, answer: Any) -> Cell:
    try:
        row, col = map(operator.index, answer)
    except Exception:
        raise Forfeit(f"returned {answer!r:.{_QUOTED_LENGTH}}, not (row, col)") from None
    if (row, col) not in game.grid:
        raise Forfeit(f"chose ({row}, {col}), which is off the board")
    if is_open(game.face((row, col))):
        raise Forfeit(f"chose ({row}, {col}), which is already open")
    return row, col


def _described(fault: BaseException) -> str:
    return f"{type(fault).__name__}: {fault}"[:_QUOTED_LENGTH]


def _place(fault: BaseException) -> str:
    """The last line that ran in the bot's own file."""
    frames = [frame for frame in extract_tb(fault.__traceback__) if frame.filename != __file__]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
