"""Start-up, a single move, and cascades."""

import compileall
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import pexpect
import typer

import demine
from benchmarks.measure import Figure, peak_megabytes, seconds
from demine.engine.deal import deal
from demine.engine.game import Game
from demine.engine.grid import Grid
from demine.engine.layout import Layout
from demine.engine.size import Size

STARTS = 15
MOVES = 20_000
_PROMPTS = {
    "campaign": "rows:",
    "campaign --rows 8 --cols 8 --difficulty 2": "Make your move:",
    "treasure": "name:",
}
_MILLION_CELL_CASCADE = """
import demine
demine.Game(demine.Layout.parse("*" + "." * 999 + ("\\n" + "." * 1000) * 999)).open((500, 500))
"""


def figures() -> Iterator[Figure]:
    yield from _start_up()

    small, large = _one_cell_move(9), _one_cell_move(1000)
    measured = f"{large * 1e6:.1f} µs against {small * 1e6:.1f} µs: {large / small:.2f} times"
    work = "a move that opens one cell, 1000 x 1000 against 9 x 9"
    yield Figure(work, measured, "at most 2 times", large <= 2 * small)

    costs = [_cascade_per_cell(side) for side in (100, 316, 1000)]
    measured = ", ".join(f"{cost * 1e6:.2f}" for cost in costs) + " µs a cell"
    work = "a cascade of 10^4, 10^5 and 10^6 cells"
    yield Figure(work, measured, "linear, within 2 times", max(costs) <= 2 * min(costs))

    peak = peak_megabytes(_MILLION_CELL_CASCADE)
    yield Figure("the million-cell cascade's process", f"{peak:.0f} MB", "under 200 MB", peak < 200)


def _start_up() -> Iterator[Figure]:
    for package in (demine, typer):
        compileall.compile_dir(Path(str(package.__file__)).parent, quiet=1)
    for arguments, prompt in _PROMPTS.items():
        yardstick, ours = [], []
        for _ in range(STARTS):
            yardstick.append(seconds(subprocess.check_call, [sys.executable, "-c", "import typer"]))
            ours.append(_seconds_to_prompt(arguments, prompt))
        ratio = median(ours) / median(yardstick)
        measured = f"{median(ours) * 1e3:.0f} ms: {ratio:.2f} times `import typer`"
        yield Figure(f"first prompt of `{arguments}`", measured, "at most 2 times", ratio <= 2)


def _seconds_to_prompt(arguments: str, prompt: str) -> float:
    started = time.perf_counter()
    with pexpect.spawn(sys.executable, ["-m", "demine", *arguments.split()]) as game:
        game.expect_exact(prompt)
        return time.perf_counter() - started


def _one_cell_move(side: int) -> float:
    times: list[float] = []
    while len(times) < MOVES:
        game = Game(deal(Size(side, side, side * side // 5), seed=len(times)))
        numbers = [at for at, face in enumerate(game.layout.faces) if 1 <= face <= 8]
        spread = numbers[:: max(1, len(numbers) // MOVES)]
        times += [seconds(game.open, game.grid.cell(at)) for at in spread]
    return median(times)


def _cascade_per_cell(side: int) -> float:
    layout = Layout.from_indices(Grid(side, side), [0])
    return min(seconds(Game(layout).open, layout.grid.centre) for _ in range(3)) / side**2
