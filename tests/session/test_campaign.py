from demine.engine.campaign import Difficulty, Level
from demine.engine.move import Action
from demine.session.campaign import CampaignLevel
from demine.session.sweep import Dealing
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
