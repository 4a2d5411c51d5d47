from dataclasses import replace

import pytest

from demine.engine.campaign import Difficulty, Level
from demine.engine.deal import FirstClick
from demine.engine.move import Action, Status
from demine.session.campaign import CampaignLevel
from demine.session.dealing import Dealing
from demine.solver.no_guess import grade
from tests.support.boards import mine_cells

FIRST = Level(6, 6, Difficulty.EASY)


def mark_every_mine(sweep):
    for cell in mine_cells(sweep.game.layout):
        sweep.play(Action.FLAG, cell)


def test_a_campaign_cut_off_between_levels_resumes_at_the_next(keeper):
    mark_every_mine(CampaignLevel.begin(keeper, FIRST, Dealing()))
    assert CampaignLevel.resumable(keeper).level == Level(7, 7, Difficulty.EASY, 2)


def test_a_lost_campaign_cannot_be_resumed(keeper):
    sweep = CampaignLevel.begin(keeper, FIRST, Dealing(seed=1))
    sweep.play(Action.OPEN, sweep.best_square())
    sweep.play(Action.OPEN, mine_cells(sweep.game.layout)[0])
    assert CampaignLevel.resumable(keeper) is None


def test_help_on_one_level_keeps_the_later_ones_out_of_the_best_results(keeper):
    sweep = CampaignLevel.begin(keeper, FIRST, Dealing())
    for level in (1, 2, 3, 4):
        if level == 3:
            sweep.best_square()
        mark_every_mine(sweep)
        sweep = CampaignLevel.resumable(keeper)
    assert [entry.summary.score for entry in keeper.best("campaign", "easy", 9)] == [2, 1]


def test_a_seed_gives_the_same_levels_whether_resumed_or_not(keeper):
    sweep = CampaignLevel.begin(keeper, FIRST, Dealing(seed=-5))
    mark_every_mine(sweep)
    assert CampaignLevel.resumable(keeper).game.layout == sweep.following().game.layout


NO_GUESS = Dealing(FirstClick.OPENING, no_guess=True)


@pytest.mark.parametrize("seed", range(3))
def test_on_a_no_guess_level_every_hint_after_the_first_has_a_proof(keeper, seed):
    level = Level(12, 12, Difficulty.REALLY_HARD)
    sweep = CampaignLevel.begin(keeper, level, replace(NO_GUESS, seed=seed))
    sweep.play(Action.OPEN, (0, 0))
    while not sweep.game.is_over:
        cell, reason = sweep.advice()
        assert reason
        sweep.play(Action.OPEN, cell)
    assert sweep.game.status is Status.WON
    assert CampaignLevel.resumable(keeper).dealing.no_guess


def test_following_w_on_a_fresh_no_guess_level_keeps_the_board_it_spoke_of(keeper):
    sweep = CampaignLevel.begin(keeper, Level(9, 9, Difficulty.HARD), replace(NO_GUESS, seed=1))
    best, layout = sweep.best_square(), sweep.game.layout
    assert sweep.best_square() == best
    sweep.play(Action.OPEN, best)
    assert sweep.game.layout == layout
    assert grade(layout, best)
