"""What can still be said when a position is too hard to solve whole.

The board is cut into tiles, and each is solved exactly with a margin around it. That leaves out
far numbers and the total, so the probabilities are estimates, but each certainty is a proof.
"""

from collections.abc import Iterator

from demine.engine.face import is_open
from demine.engine.grid import Cell
from demine.solver.exact import solve
from demine.solver.solution import Board, Outcome, Solution
from demine.solver.windows import crop

_TILINGS = ((12, 3), (4, 3), (2, 2))
"""A tile's side and its margin. A tile that is too hard is cut up by the next."""
_STEPS_PER_WINDOW = 200_000
"""What cropping and copying cost."""
_DENSITY_LIMITS = (0.01, 0.99)

Tile = tuple[range, range]


def estimate(board: Board, steps: int) -> Solution:
    """A solution with estimated probabilities, or a conflict that some tile has shown."""
    closed = sum(not is_open(face) for face in board.faces)
    density = min(max((board.mines or 0) / max(closed, 1), _DENSITY_LIMITS[0]), _DENSITY_LIMITS[1])
    board = board._replace(odds=density / (1 - density))
    flat = [None if is_open(face) else density for face in board.faces]
    safe: list[Cell] = []
    mines: list[Cell] = []

    tiles: list[Tile] = [(range(board.rows), range(board.cols))]
    for side, margin in _TILINGS:
        waiting = [part for tile in tiles for part in _cut(tile, side)]
        tiles = []
        while waiting and steps > 0:
            rows, cols = waiting.pop()
            top, left = max(rows.start - margin, 0), max(cols.start - margin, 0)
            window = crop(board, top, left, rows.stop + margin, cols.stop + margin)
            # Half of a fair share, so that work is left for the smaller tiles.
            part = solve(window, max(steps // (2 * len(waiting) + 2), _STEPS_PER_WINDOW * 10))
            steps -= part.steps + _STEPS_PER_WINDOW
            if part.outcome == Outcome.NUMBERS_CONFLICT:
                row, col = divmod(part.culprit, window.cols)
                return part._replace(culprit=(top + row) * board.cols + left + col)
            if part.outcome == Outcome.OVER_BUDGET:
                tiles.append((rows, cols))
                continue
            for row in rows:
                line = part.probabilities[row - top][cols.start - left : cols.stop - left]
                flat[row * board.cols + cols.start : row * board.cols + cols.stop] = line
            for proven, found in ((safe, part.safe), (mines, part.mines)):
                cells = ((top + row, left + col) for row, col in found)
                proven += [cell for cell in cells if cell[0] in rows and cell[1] in cols]

    fewest, most = len(mines), closed - len(safe)
    if board.mines is not None and not fewest <= board.mines <= most:
        return Solution(Outcome.TOTAL_CONFLICTS, fewest=fewest, most=most)
    lines = tuple(tuple(flat[at : at + board.cols]) for at in range(0, len(flat), board.cols))
    return Solution(Outcome.SOLVED, lines, tuple(sorted(safe)), tuple(sorted(mines)))


def _cut(tile: Tile, side: int) -> Iterator[Tile]:
    rows, cols = tile
    for top in range(0, len(rows), side):
        for left in range(0, len(cols), side):
            yield rows[top : top + side], cols[left : left + side]
