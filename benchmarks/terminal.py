"""The full-screen game, watched from outside on a pseudo-terminal of 80 x 24."""

import compileall
import os
import random
import re
import select
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

import pexpect
import rich
import textual
import typer

import demine
from benchmarks.measure import Figure, percentile
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.move import Action, Move
from demine.engine.size import PRESETS, Size
from demine.session.choice import Choice
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper
from demine.session.sweep import Sweep
from demine.session.table import saved_game

STARTS = 11
KEYS = 1500
_EMPTY_APP = ["-c", "from textual.app import App; App().run()"]
_GAME = ["-m", "demine"]
_LAST_LINE = rb"\x1b\[24;1H"
# The placeholder of the first frame has no clock.
_CLOCK = rb"\d:\d\d"
# A terminal that says it knows synchronised output is told where each frame ends.
_ASKS_FOR_FRAMES, _KNOWS_FRAMES, _FRAME_END = rb"\x1b\[\?2026\$p", "\x1b[?2026;2$y", b"\x1b[?2026l"
_LINE_START = re.compile(rb"\x1b\[\d+;\d+H")
_UP, _DOWN, _RIGHT, _LEFT = (f"\x1b[{letter}" for letter in "ABCD")
_PATIENCE_SECONDS, _KEY_GAP_SECONDS = 30, 0.01


def figures() -> Iterator[Figure]:
    for package in (demine, typer, textual, rich):
        compileall.compile_dir(Path(str(package.__file__)).parent, quiet=1)
    for is_saved in (False, True):
        yield from _start_up(is_saved)
    for size in (PRESETS["expert"], Size(100, 100, 2000)):
        delays: list[float] = []
        while len(delays) < KEYS:
            delays += (delay * 1e3 for delay in _play(size, len(delays), KEYS - len(delays)))
        p99 = percentile(delays, 0.99)
        measured = f"{p99:.1f} ms (median {median(delays):.1f}, {len(delays):,} keys)"
        yield Figure(f"key to repaint at p99, {size.name}", measured, "under 16 ms", p99 < 16)


class _Screen:
    def __init__(self, arguments: list[str], home: str | None = None) -> None:
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        environment |= {"LC_ALL": "C.UTF-8"} | ({"DEMINE_HOME": home} if home else {})
        environment.pop("NO_COLOR", None)
        self._unread = b""
        self._started = time.perf_counter()
        self._child = pexpect.spawn(sys.executable, arguments, env=environment, dimensions=(24, 80))

    def close(self) -> None:
        self._child.close(force=True)

    def send(self, keys: str) -> None:
        os.write(self._child.child_fd, keys.encode())

    def _read(self, seconds: float) -> bool:
        if is_ready := bool(select.select([self._child.child_fd], [], [], seconds)[0]):
            self._unread += os.read(self._child.child_fd, 1 << 16)
        return is_ready

    def until(self, pattern: bytes) -> bytes:
        while not (found := re.search(pattern, self._unread)):
            if not self._read(_PATIENCE_SECONDS):
                raise RuntimeError(f"{pattern!r} never came")
        seen, self._unread = self._unread[: found.end()], self._unread[found.end() :]
        return seen

    def age_at(self, pattern: bytes) -> float:
        self.until(pattern)
        return time.perf_counter() - self._started

    def repaint_seconds(self, key: str) -> float:
        """To the end of the first frame that draws more than the clock's line."""
        while self._read(_KEY_GAP_SECONDS):
            pass
        self._unread, started = b"", time.perf_counter()
        self.send(key)
        while not _draws_the_board(self.until(re.escape(_FRAME_END))):
            if time.perf_counter() > started + _PATIENCE_SECONDS:
                raise RuntimeError("a key was never drawn")
        return time.perf_counter() - started


def _draws_the_board(frame: bytes) -> bool:
    lines = [line for line in _LINE_START.split(frame) if b"\x1b[0m" in line]
    return any(not re.search(_CLOCK, line) for line in lines)


def _start_up(is_saved: bool) -> Iterator[Figure]:
    empty, first, playable = [], [], []
    for _ in range(STARTS):
        with closing(_Screen(_EMPTY_APP)) as screen:
            empty.append(screen.age_at(_LAST_LINE))
        with tempfile.TemporaryDirectory() as home:
            if is_saved:
                _save_half_a_game()
            with closing(_Screen(_GAME, None if is_saved else home)) as screen:
                first.append(screen.age_at(_LAST_LINE))
                playable.append(screen.age_at(_CLOCK))
    case = "a saved expert game" if is_saved else "first run"
    for work, times in (("first frame", first), ("playable board", playable)):
        ratio = median(times) / median(empty)
        measured = f"{median(times) * 1e3:.0f} ms: {ratio:.2f} times an empty Textual app"
        verdict = ("at most 1.5 times", ratio <= 1.5) if times is first else ("", None)
        yield Figure(f"{work}, {case}", measured, *verdict)


def _save_half_a_game() -> None:
    with Keeper() as keeper:
        choice = Choice(PRESETS["expert"], no_guess=False)
        sweep = Sweep.new(keeper, choice.size, choice.dealing())
        cells = list(sweep.game.grid)
        for cell in cells[: len(cells) // 2]:
            if action := _right_action(sweep.game, cell):
                sweep.play(action, cell)


def _right_action(game: Game, cell: Cell) -> Action | None:
    # The first opening moves a mine away, so it need not be avoided.
    is_mine = game.start is not None and game.layout.is_mine(cell)
    action = Action.FLAG if is_mine else Action.OPEN
    is_wanted = not game.objection(action, cell) and not game.position.is_flagged(cell)
    return action if is_wanted else None


def _play(size: Size, seed: int, most: int) -> list[float]:
    """Sweeps back and forth, flagging the mines and opening the rest. Gives each key's seconds."""
    game = Dealing(seed=seed).new_game(size, Choice().rules)
    keys = list(_keys(game, most, random.Random(seed)))
    options = [f"--rows={size.rows}", f"--cols={size.cols}", f"--mines={size.mines}"]
    with closing(_Screen([*_GAME, "play", *options, f"--seed={seed}"])) as screen:
        screen.until(_ASKS_FOR_FRAMES)
        screen.send(_KNOWS_FRAMES)
        screen.until(_CLOCK)
        delays = [screen.repaint_seconds(key) for key in keys]
    with Keeper() as keeper:
        stored = saved_game(keeper)
    if (stored and stored.game.faces()) != (None if game.is_over else game.faces()):
        raise RuntimeError("the stored game is not the one that was played")
    return delays


def _keys(game: Game, most: int, chance: random.Random) -> Iterator[str]:
    """Plays `game` too. The walk runs from edge to edge, so a large board scrolls both ways."""
    row, col = game.grid.centre
    down = across = 1
    while most > 0 and not game.is_over:
        if action := _right_action(game, (row, col)):
            game.play(Move(action, (row, col)))
            yield "f" if action is Action.FLAG else " "
        elif chance.random() < 0.3:
            down = down if 0 <= row + down < game.grid.rows else -down
            row += down
            yield _DOWN if down > 0 else _UP
        else:
            across = across if 0 <= col + across < game.grid.cols else -across
            col += across
            yield _RIGHT if across > 0 else _LEFT
        most -= 1
