"""Boards that need no guess, beside ms-toollib's."""

import time
from collections.abc import Iterator
from statistics import mean

import ms_toollib

import demine
from benchmarks.measure import Figure, seconds
from demine.engine.layout import Layout
from demine.engine.size import Size

BOARDS = 200
# The size, how many times faster we must be, and the most that mines may clump.
_TARGETS = (
    (Size(16, 30, 99), 10, None),
    (Size(50, 50, 500), 10, None),
    (Size(16, 30, 130), 3, 2.17),
    (Size(16, 30, 170), 1, 2.91),
)
_PEER_MINE = -1


def figures() -> Iterator[Figure]:
    for size, speed_up, clumping in _TARGETS:
        yield from _beside_peer(size, speed_up, clumping)
    for size in (Size(100, 100, 2000), Size(1000, 1000, 200_000)):
        taken = mean(seconds(_ours, size, seed) for seed in range(3))
        yield Figure(f"no-guess {size}", f"{taken * 1e3:.0f} ms")


def _beside_peer(size: Size, speed_up: int, limit: float | None) -> Iterator[Figure]:
    _ours(size, seed=0)
    ours, theirs, our_time, their_time = [], [], 0.0, 0.0
    for seed in range(BOARDS):
        started = time.perf_counter()
        ours.append(_ours(size, seed))
        between = time.perf_counter()
        rows = _theirs(size)
        their_time += time.perf_counter() - between
        our_time += between - started
        mines = (at for at, cell in enumerate(size.grid) if rows[cell[0]][cell[1]] == _PEER_MINE)
        theirs.append(Layout.from_indices(size.grid, mines))

    ratio = their_time / our_time
    measured = (
        f"{our_time / BOARDS * 1e3:.2f} ms against {their_time / BOARDS * 1e3:.1f} ms: "
        f"{ratio:.0f} times faster"
    )
    target = f"{speed_up} times" if speed_up > 1 else "no slower"
    yield Figure(f"no-guess {size}", measured, target, ratio >= speed_up)
    if limit:
        clumping = mean(map(_clumping, ours))
        measured = f"{clumping:.2f} against {mean(map(_clumping, theirs)):.2f}"
        yield Figure(f"clumping of {size}", measured, f"at most {limit}", clumping <= limit)


def _ours(size: Size, seed: int) -> Layout:
    start = size.grid.centre
    return demine.generate(size.rows, size.cols, size.mines, start=start, no_guess=True, seed=seed)


def _theirs(size: Size) -> list[list[int]]:
    while True:
        rows: list[list[int]]
        rows, is_solvable = ms_toollib.laymine_solvable_adjust(
            size.rows, size.cols, size.mines, *size.grid.centre
        )
        if is_solvable:
            return rows


def _clumping(layout: Layout) -> float:
    """The mean number of mines that touch a mine."""
    around, mask = layout.grid.around, layout.mask
    return sum(mask[other] for at in layout.mine_indices() for other in around(at)) / layout.mines
