from collections import Counter
from math import comb, sqrt

import pytest

from demine.engine.deal import FirstClick, deal
from demine.engine.errors import BoardError
from demine.engine.game import Game
from demine.engine.move import Status
from demine.engine.size import Size, preset


def opened_at(cell, size, rule, seed):
    game = Game(deal(size, seed), first_click=rule, seed=seed)
    game.open(cell)
    return game


@pytest.mark.parametrize(
    ("size", "rule", "allowed_cells"),
    [(Size(3, 3, 3), FirstClick.SAFE, 8), (Size(3, 4, 3), FirstClick.OPENING, 8)],
)
def test_every_allowed_layout_is_equally_likely(size, rule, allowed_cells):
    layouts, each = comb(allowed_cells, size.mines), 100
    seen = Counter(opened_at((0, 0), size, rule, seed).layout for seed in range(layouts * each))
    chi_square = sum((count - each) ** 2 / each for count in seen.values())
    assert len(seen) == layouts
    assert chi_square < layouts + 4 * sqrt(2 * layouts)


@pytest.mark.parametrize("size", [Size(3, 3, 8), Size(5, 5, 21), Size(2, 2, 3)])
def test_with_no_room_for_an_opening_the_first_cell_is_still_safe(size):
    for seed in range(20):
        game = opened_at(size.grid.centre, size, FirstClick.OPENING, seed)
        assert game.status is not Status.LOST
        assert game.layout.mines == size.mines


def test_an_opening_is_made_when_there_is_just_room():
    assert opened_at((2, 2), Size(5, 5, 16), FirstClick.OPENING, 1).face((2, 2)) == 0


def test_flags_planted_before_the_first_opening_stay():
    for seed in range(20):
        game = Game(deal(Size(4, 4, 12), seed), first_click=FirstClick.SAFE, seed=seed)
        game.flag((3, 3))
        game.open((0, 0))
        assert game.position.is_flagged((3, 3))
        assert game.position.number((0, 0)) is not None


def test_a_seed_gives_the_same_board_in_every_release():
    assert str(opened_at((2, 2), Size(5, 8, 9), FirstClick.OPENING, 1).layout).split() == [
        "*.......",
        "*...*.*.",
        "*.......",
        "......*.",
        "...***..",
    ]


@pytest.mark.parametrize("numbers", [(1, 5, 1), (5, 1001, 1), (3, 3, 0), (3, 3, 9)])
def test_a_size_outside_the_limits_is_refused(numbers):
    with pytest.raises(BoardError):
        Size(*numbers)


def test_presets_answer_to_their_other_names():
    assert (preset("Easy"), preset("hard")) == (Size(9, 9, 10), Size(16, 16, 40))
    with pytest.raises(BoardError, match="mini, beginner"):
        preset("nightmare")
