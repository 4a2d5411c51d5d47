import pytest

from demine.engine.campaign import Difficulty, Level


@pytest.mark.parametrize(
    ("difficulty", "mines"), list(zip(Difficulty, [8, 9, 10, 12], strict=True))
)
def test_mines_are_a_share_of_the_cells_rounded_down(difficulty, mines):
    assert Level(8, 8, difficulty).size.mines == mines


def test_a_side_at_fifty_stays_there_until_the_other_catches_up():
    level = Level(50, 48, Difficulty.HARD).following()
    assert (level, level.is_last) == (Level(50, 49, Difficulty.HARD, 2), False)
    assert level.following().is_last
