"""The exact solver, on the kernel if there is one."""

from demine.solver import backend
from demine.solver.solution import Board, Solution

DEFAULT_STEPS = 4_000_000_000
"""A few seconds of work. A step is about a nanosecond on either path, so Python gets less far."""


def solve(board: Board, steps: int = DEFAULT_STEPS) -> Solution:
    if backend.kernel:
        return Solution._make(backend.kernel.solve(*board, steps))
    from demine.solver import reference

    return reference.solve(board, steps)
