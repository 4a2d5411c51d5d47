import warnings

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import demine


@pytest.fixture
def environment():
    return gymnasium.make("demine.gym:demine/Minesweeper-v0", render_mode="ansi")


def test_gymnasiums_checker_passes_without_a_warning(environment):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(environment.unwrapped)


def test_the_mask_is_the_closed_cells_and_only_a_win_is_rewarded(environment):
    returns = []
    for seed in range(30):
        environment.reset(seed=seed)
        total, is_over = 0, False
        while not is_over:
            row, col = demine.best_move(demine.Position.parse(environment.render(), mines=10))
            seen, reward, is_over, _, info = environment.step(row * 9 + col)
            assert list(info["action_mask"]) == [face == 9 for face in seen.flat]
            total += reward
        assert total == (info["action_mask"].sum() == 10)
        returns.append(total)
    assert sum(returns) >= 20
