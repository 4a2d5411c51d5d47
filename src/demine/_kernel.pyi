from typing import Any

def solve(
    rows: int, cols: int, faces: bytes, mines: int | None, odds: float, steps: int
) -> tuple[Any, ...]:
    """The fields of a `demine.solver.solution.Solution`."""
