"""An analysis as lines of text: a board of chances, the next move and its reason."""

import shutil
import sys
import textwrap

from demine.engine.grid import Cell, label
from demine.engine.position import Position
from demine.frontends.line.console import wants_colour
from demine.frontends.line.drawing import BAD, BOLD, DIM, FACES, Paint, coloured
from demine.solver.analysis import Analysis
from demine.solver.hints import Hint

_CELL_WIDTH = 4
_SAFE, _MINE = ("ok", "1;30;42"), ("*", "1;97;41")
_RISK_STYLES = ((0.15, "32"), (0.4, "33"), (1.0, "31"))
_BEST_GUESS_STYLE = "1;7"


def print_odds(position: Position, analysis: Analysis, advice: Hint) -> None:
    paint: Paint = coloured if wants_colour() else lambda text, _: text
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    lines = _board(position, analysis, advice.cell, paint, width)
    lines += [paint("ok safe   * mine   % chance of a mine   > next move", DIM), ""]
    if not analysis.exact:
        lines.append(paint("Estimate: this position is too hard to solve exactly.", BAD))
        lines.append("The percentages are approximate; ok and * are still proven.")
    if advice.cell is not None:
        certainty = "safe" if advice.cell in analysis.safe else "a guess"
        lines.append(paint(f"Next move: {label(advice.cell)} ({certainty})", BOLD))
    lines += textwrap.wrap(advice.text, max(width, _CELL_WIDTH), break_on_hyphens=False)
    print(*lines, sep="\n")


def _board(
    position: Position, analysis: Analysis, best: Cell | None, paint: Paint, width: int
) -> list[str]:
    """The board, in bands of columns if it is wider than `width`."""
    certain = dict.fromkeys(analysis.safe, _SAFE) | dict.fromkeys(analysis.mines, _MINE)

    def drawn(row: int, col: int) -> str:
        risk = analysis.probabilities[row][col]
        if risk is None:
            text, style = FACES[position.faces[row * position.cols + col]]
        else:
            text, style = certain.get((row, col)) or _chance(risk)
        if (row, col) == best:
            text, style = f">{text}", style if best in certain else _BEST_GUESS_STYLE
        return " " * (_CELL_WIDTH - len(text)) + paint(text, style)

    margin = len(str(position.rows))
    band = max(1, (width - margin - 2) // _CELL_WIDTH)
    lines = []
    for first in range(0, position.cols, band):
        cols = range(first, min(first + band, position.cols))
        header = " " * (margin + 2) + "".join(f"{col + 1:{_CELL_WIDTH}}" for col in cols)
        lines += [paint(header, DIM), paint("-" * len(header), DIM)]
        for row in range(position.rows):
            cells = "".join(drawn(row, col) for col in cols)
            lines.append(paint(f"{row + 1:{margin}} |", DIM) + cells)
        lines.append("")
    return lines


def _chance(risk: float) -> tuple[str, str]:
    # Rounding must not make an uncertain cell look certain.
    percent = min(max(round(risk * 100), 1), 99)
    return f"{percent}%", next(style for most, style in _RISK_STYLES if percent / 100 <= most)
