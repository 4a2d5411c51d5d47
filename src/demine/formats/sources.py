"""What a command's argument holds: a file, standard input for `-`, a share code or a Tatham ID."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from demine.engine import notation
from demine.engine.errors import DemineError, FormatError
from demine.engine.game import Game
from demine.engine.position import Position
from demine.formats import recognition, share_code, tatham
from demine.formats.boards import Board, parse_board
from demine.formats.events import RECURSIVE_MODES, Replay
from demine.formats.files import name_of, read_bytes
from demine.formats.mine import MarkedPosition
from demine.formats.playback import Played, play

T = TypeVar("T")


def load_board(source: str) -> Board:
    """The layout, with its first cell if it has one."""
    found = _load(source, lambda text: Board(*parse_board(text)))
    with _naming(source):
        if isinstance(found, MarkedPosition):
            return Board(found.layout())
        if not isinstance(found, Replay):
            return found
        if found.mode in RECURSIVE_MODES:
            return Board(found.layout)
        played = play(found)
        return Board(found.layout, played.game.start if played.record.is_start_safe else None)


def load_position(source: str, mines: int | None) -> Position:
    """What a player sees: in a replay at its end, and on a layout after its first cell."""
    found = _load(source, lambda text: _parse_position(text, mines))
    with _naming(source):
        if isinstance(found, Position):
            return found
        if isinstance(found, MarkedPosition):
            seen = found.position
            return seen if mines is None else Position(seen.rows, seen.cols, mines, seen.faces)
        if mines not in (None, found.layout.mines):
            raise FormatError(f"this board has {found.layout.mines} mines, not {mines}")
        if isinstance(found, Replay):
            return play(found).game.position
        game = Game(found.layout)
        if found.start:
            game.open(found.start)
        return game.position


def load_contents(source: str) -> Played | Board | MarkedPosition | Position:
    """A replay's game, a layout or a position, whichever is there."""
    found = _load(source, parse_own)
    with _naming(source):
        return play(found) if isinstance(found, Replay) else found


def parse_own(text: str) -> Board | Position:
    """A layout or a position in one of our own text forms."""
    try:
        return Board(*parse_board(text))
    except DemineError:
        if "*" in text or not re.search(r"#[ \t,;\"]*[#0-8]|[0-8][ \t,;\"]*#", text):
            raise
    return _parse_position(text, None, "add a line such as Mines: 10")


def _parse_position(text: str, mines: int | None, fix: str = "give it with --mines N") -> Position:
    total = notation.stated_mines(text) if mines is None else mines
    # A fault in the board is reported before the missing total.
    position = Position.parse(text, total or 0)
    if total is None:
        raise FormatError(f"no single mine total is stated: {fix}")
    return position


def _load(source: str, parse: Callable[[str], T]) -> recognition.Foreign | T:
    # Unlike Path.exists, this does not raise for a code that is too long to be a file's name.
    if not os.path.exists(source):  # noqa: PTH110
        if tatham.recognises(source):
            return tatham.read(source)
        if share_code.resembles_code(source):
            return Board(*share_code.decode(source))
    data = read_bytes(source)
    with _naming(source):
        return recognition.read(data, source, parse)


@contextmanager
def _naming(source: str) -> Iterator[None]:
    """Starts each error with the name of its source."""
    try:
        yield
    except DemineError as error:
        raise type(error)(f"{name_of(source)}: {error}") from None
