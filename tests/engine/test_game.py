import pytest

from demine.engine.errors import BoardError
from demine.engine.game import Game
from demine.engine.grid import Grid
from demine.engine.layout import Layout
from demine.engine.move import Action, Status
from demine.engine.rules import BOMBERMAN, CAMPAIGN, FLAGS
from tests.support.boards import board, game_on, safe_cells, shown

ONE_MINE = """
    . . . .
    . . . *
"""
TWO_MINES = """
    * . . .
    . . . .
    . . . *
"""


def test_a_cascade_stops_at_a_flag():
    game = game_on(ONE_MINE)
    game.flag((0, 0))
    game.open((1, 0))
    assert shown(game) == board("""
        F . 1 #
        . . 1 #
    """)


@pytest.mark.parametrize("action", [Action.OPEN, Action.CHORD])
def test_a_zero_finishes_its_cascade_once_the_flag_is_lifted(action):
    game = game_on("""
        . . . . . .
        . . . . . *
    """)
    for cell in [(0, 2), (1, 2)]:
        game.flag(cell)
    game.open((0, 0))
    for cell in [(0, 2), (1, 2)]:
        game.flag(cell)
    assert shown(game) == ["..####", "..####"]
    getattr(game, action)((0, 1))
    assert shown(game) == ["....1#", "....1#"]


def test_one_click_opens_a_million_cells():
    game = Game(Layout.from_indices(Grid(1000, 1000), [0]))
    assert len(game.open((500, 500))) == 999_999
    assert game.status is Status.WON


def test_flagging_every_cell_does_not_win_classic():
    game = game_on(ONE_MINE)
    for cell in game.grid:
        game.flag(cell)
    assert (game.status, game.counter) == (Status.PLAYING, -7)


def test_opening_every_safe_cell_wins_with_the_counter_at_zero():
    game = game_on(TWO_MINES)
    for cell in safe_cells(game.layout):
        game.open(cell)
    assert (game.status, game.counter) == (Status.WON, 0)
    assert shown(game) == ["F1..", "1111", "..1F"]


def test_a_flagged_cell_ignores_a_click():
    game = game_on(ONE_MINE)
    game.flag((1, 3))
    assert not game.open((1, 3))
    assert (game.status, game.start) == (Status.PLAYING, None)


def test_a_chord_beside_a_wrong_flag_loses_and_shows_why():
    game = game_on(TWO_MINES)
    game.open((0, 1))
    game.flag((1, 0))
    game.chord((0, 1))
    assert game.fatal_move.action is Action.CHORD
    assert shown(game) == board("""
        @ 1 . .
        X 1 1 1
        # # # *
    """)


@pytest.mark.parametrize("flags", [[], [(0, 0), (1, 0)]])
def test_a_chord_with_another_count_of_flags_does_nothing(flags):
    game = game_on(TWO_MINES)
    game.open((0, 1))
    for cell in flags:
        game.flag(cell)
    assert f"needs 1 flag beside it, not {len(flags)}" in game.objection(Action.CHORD, (0, 1))
    assert not game.chord((0, 1))


def test_after_the_end_no_move_changes_anything():
    game = game_on(TWO_MINES)
    game.open((0, 0))
    before = shown(game)
    game.open((0, 3))
    game.flag((1, 1))
    assert (shown(game), len(game.moves)) == (before, 1)


@pytest.mark.parametrize("cell", [(-1, 0), (0, 4), (2, 0)])
def test_a_cell_off_the_board_is_an_error(cell):
    with pytest.raises(BoardError, match="off the 2 x 4 board"):
        game_on(ONE_MINE).open(cell)


@pytest.mark.parametrize(("last", "status"), [((2, 3), Status.WON), ((1, 1), Status.LOST)])
def test_the_last_flag_ends_a_game_of_flags(last, status):
    game = game_on(TWO_MINES, FLAGS)
    game.flag((0, 0))
    assert game.status is Status.PLAYING
    game.flag(last)
    assert game.status is status


def test_the_campaign_counts_only_marks_on_mines_and_has_no_spare_marks():
    game = game_on(TWO_MINES, CAMPAIGN)
    game.flag((1, 1))
    assert game.counter == 2
    game.flag((0, 0))
    assert game.counter == 1
    assert not game.flag((2, 3))
    game.flag((1, 1))
    game.flag((2, 3))
    assert game.status is Status.WON


def test_a_lost_campaign_shows_only_the_mine_that_was_hit():
    game = game_on(TWO_MINES, CAMPAIGN)
    game.flag((1, 1))
    game.open((0, 0))
    assert shown(game) == ["@###", "#F##", "####"]


def test_bomberman_opens_a_flagged_cell_and_returns_the_flag():
    game = game_on(TWO_MINES, BOMBERMAN)
    game.flag((0, 1))
    game.flag((1, 1))
    assert (game.status, game.counter) == (Status.PLAYING, 0)
    game.open((0, 1))
    assert (game.counter, game.points) == (1, 1)


def test_flagging_every_bomb_gives_all_the_points():
    game = game_on(TWO_MINES, BOMBERMAN)
    game.flag((0, 0))
    game.flag((2, 3))
    assert (game.status, game.points) == (Status.WON, 10)
