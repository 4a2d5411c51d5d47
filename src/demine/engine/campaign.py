"""The campaign: ever larger boards at one density."""

from dataclasses import dataclass
from enum import StrEnum

from demine.engine.errors import BoardError
from demine.engine.size import Size

SIDES = range(6, 51)


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    REALLY_HARD = "really hard"


_CELLS_PER_MINE = {
    Difficulty.EASY: 8,
    Difficulty.MEDIUM: 7,
    Difficulty.HARD: 6,
    Difficulty.REALLY_HARD: 5,
}


@dataclass(frozen=True)
class Level:
    rows: int
    cols: int
    difficulty: Difficulty
    number: int = 1

    def __post_init__(self) -> None:
        if self.rows not in SIDES or self.cols not in SIDES:
            raise BoardError(
                f"a campaign board has {SIDES[0]} to {SIDES[-1]} cells a side, "
                f"not {self.rows} x {self.cols}"
            )

    @property
    def size(self) -> Size:
        return Size(self.rows, self.cols, self.rows * self.cols // _CELLS_PER_MINE[self.difficulty])

    @property
    def is_last(self) -> bool:
        return self.rows == self.cols == SIDES[-1]

    def following(self) -> "Level":
        rows, cols = (min(side + 1, SIDES[-1]) for side in (self.rows, self.cols))
        return Level(rows, cols, self.difficulty, self.number + 1)
