"""A series as a column chart."""

from collections.abc import Callable, Sequence
from statistics import fmean

HEIGHT = 4
_BLOCKS, _ASCII = " ▁▂▃▄▅▆▇█", " _o#"
_LABEL_WIDTH = 9
_WIDEST_COLUMN = 4


def chart(
    values: Sequence[float], name: Callable[[float], str], width: int, is_unicode: bool
) -> list[str]:
    """Columns rise from the least value to the greatest. If too many, neighbours are averaged."""
    room, count = width - _LABEL_WIDTH - 2, len(values)
    if count > room:
        values = [
            fmean(values[at * count // room : (at + 1) * count // room]) for at in range(room)
        ]
    low, high = min(values), max(values)
    glyphs, axis = (_BLOCKS, "│") if is_unicode else (_ASCII, "|")
    fine, height = len(glyphs) - 1, HEIGHT if high > low else 1
    steps = (height * fine - 1) / (high - low) if high > low else 0
    levels = [1 + round((value - low) * steps) for value in values]
    wide = min(room // len(levels), _WIDEST_COLUMN)
    labels = {0: name(low), height - 1: name(high)}
    lines = []
    for row in reversed(range(height)):
        columns = (glyphs[min(max(level - row * fine, 0), fine)] * wide for level in levels)
        lines.append(f"{labels.get(row, ''):>{_LABEL_WIDTH}} {axis}{''.join(columns)}".rstrip())
    return lines
