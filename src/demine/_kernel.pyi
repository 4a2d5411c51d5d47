from typing import Any

def solve(
    rows: int, cols: int, faces: bytes, mines: int | None, odds: float, steps: int
) -> tuple[Any, ...]:
    """The fields of a `demine.solver.solution.Solution`."""

def no_guess_grade(rows: int, cols: int, mask: bytes, start: int, steps: int) -> int | None:
    """The rank of a layout's grade, or None if it needs a guess."""

def no_guess_find(
    rows: int,
    cols: int,
    mines: int,
    start: int,
    protected: list[int],
    easiest: int,
    hardest: int,
    draws: int,
    steps: int,
    key: tuple[int, int, int, int],
    seconds: float,
) -> tuple[bytes, int] | None:
    """`demine.solver.no_guess.search.find`, given the fields of its `Order`."""

class Bot:
    """For one thread at a time. Cells are indices; None means that the budget ran out."""

    def __init__(self, rows: int, cols: int, mines: int, style: Any) -> None: ...
    def guess(self, faces: bytes) -> int | None: ...
    def solve_ending(self, faces: bytes, most_layouts: int) -> tuple[int, int, int] | None:
        """The best cell, how many layouts perfect play wins, and how many there are."""

    def play(self, hidden: bytes, start: int) -> bool | None: ...
