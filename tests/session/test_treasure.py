import pytest

from demine.engine.treasure import Ending
from demine.session.treasure import Expedition, score_text


def test_a_resumed_hunt_has_its_tiles_score_and_time(keeper, wait):
    left = Expedition.new(keeper, "Ada", 5, clues=True)
    left.resume()
    wait(10)
    left.dig((2, 2))
    left.pause()
    wait(1000)
    resumed = Expedition.resumable(keeper)
    assert (resumed.name, resumed.clues, resumed.clock.ms) == ("Ada", True, 10_000)
    assert (resumed.hunt.tiles, resumed.hunt.score) == (left.hunt.tiles, left.hunt.score)


def test_a_hunt_that_ran_out_is_logged_at_its_deadline_and_is_over(keeper, wait):
    expedition = Expedition.new(keeper, "Ada", 5)
    expedition.resume()
    wait(61)
    assert expedition.dig((0, 0)) is None
    assert (expedition.hunt.ending, expedition.clock.ms) == (Ending.OUT_OF_TIME, 60_000)
    assert Expedition.resumable(keeper) is None


@pytest.mark.parametrize(
    ("score", "text"), [(0, "0"), (100, "100"), (3.5, "3.5"), (0.4375, "0.44"), (-0.001, "0")]
)
def test_a_score_has_two_decimals_at_most(score, text):
    assert score_text(score) == text
