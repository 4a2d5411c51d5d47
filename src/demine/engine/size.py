"""How large a board is and how many mines it holds."""

from dataclasses import dataclass
from functools import cached_property

from demine.engine.errors import BoardError
from demine.engine.grid import Grid


@dataclass(frozen=True)
class Size:
    rows: int
    cols: int
    mines: int

    def __post_init__(self) -> None:
        grid = self.grid
        if not 1 <= self.mines < grid.area:
            raise BoardError(f"a {grid} board holds 1 to {grid.area - 1} mines, not {self.mines}")

    def __str__(self) -> str:
        return f"{self.grid} with {self.mines} mine{'s' if self.mines > 1 else ''}"

    @property
    def grid(self) -> Grid:
        return Grid(self.rows, self.cols)

    @cached_property
    def name(self) -> str:
        """The preset's name, or the numbers of a custom board."""
        return next((name for name, size in PRESETS.items() if size == self), str(self))


PRESETS = {
    "mini": Size(8, 8, 10),
    "beginner": Size(9, 9, 10),
    "intermediate": Size(16, 16, 40),
    "expert": Size(16, 30, 99),
}
PRESET_ALIASES = {"easy": "beginner", "hard": "intermediate"}


def preset(name: str) -> Size:
    key = name.strip().lower()
    try:
        return PRESETS[PRESET_ALIASES.get(key, key)]
    except KeyError:
        raise BoardError(f"{name!r} is not a preset: choose {', '.join(PRESETS)}") from None
