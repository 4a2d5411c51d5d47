import pytest

from demine.engine.layout import Layout
from demine.engine.move import Action, Status
from demine.engine.size import Size
from demine.session.dealing import Dealing
from demine.session.sweep import Sweep
from tests.support.boards import safe_cells

CROWDED = Size(4, 4, 13)


def reloaded(keeper):
    return keeper.restore(["classic"], lambda saved: Sweep.restored(keeper, saved))


def logged(keeper):
    return keeper.use(lambda store: [entry.summary for entry in store.history()])


def win(sweep):
    sweep.play(Action.OPEN, (0, 0))
    for cell in safe_cells(sweep.game.layout):
        sweep.play(Action.OPEN, cell)


def test_the_clock_runs_from_the_first_opening_to_the_end_but_not_in_a_pause(keeper, wait):
    sweep = Sweep.new(keeper, CROWDED, Dealing())
    sweep.play(Action.FLAG, (3, 3))
    sweep.play(Action.FLAG, (3, 3))
    wait(100)
    sweep.play(Action.OPEN, (0, 0))
    wait(2)
    sweep.pause()
    wait(100)
    sweep = reloaded(keeper)
    sweep.resume()
    wait(1)
    win(sweep)
    wait(100)
    assert sweep.clock.ms == logged(keeper)[0].ms == 3000


def test_a_game_saved_before_the_first_click_resumes_with_that_click_protected(keeper):
    for _ in range(10):
        Sweep.new(keeper, CROWDED, Dealing()).save()
        reloaded(keeper).play(Action.OPEN, (0, 0))
        assert reloaded(keeper).game.status is Status.PLAYING


def test_resuming_gives_the_new_game_and_not_an_older_one(keeper):
    Sweep.new(keeper, CROWDED, Dealing()).play(Action.OPEN, (0, 0))
    Sweep.new(keeper, Size(5, 5, 3), Dealing()).save()
    assert reloaded(keeper).game.layout.size == Size(5, 5, 3)


def test_a_game_resumed_twice_becomes_two_games(keeper):
    Sweep.new(keeper, CROWDED, Dealing()).save()
    one, other = reloaded(keeper), reloaded(keeper)
    one.play(Action.FLAG, (0, 0))
    other.play(Action.FLAG, (1, 1))
    assert [move.cell for move in reloaded(keeper).game.moves] == [(1, 1)]
    assert len(logged(keeper)) == 2


@pytest.mark.parametrize(
    ("dealing", "is_ranked"),
    [(Dealing(), True), (Dealing(seed=0), False), (Dealing(layout=Layout.parse("..\n.*")), False)],
)
def test_a_known_layout_stays_out_of_the_best_times(keeper, dealing, is_ranked):
    win(Sweep.new(keeper, Size(2, 2, 1), dealing))
    assert logged(keeper)[0].assisted != is_ranked
    assert bool(keeper.best("classic", "2 x 2 with 1 mine", 1)) == is_ranked


def test_a_broken_store_is_mentioned_once_and_the_game_goes_on(keeper, home):
    (home / "demine.db").write_text("not a database, but long enough to be taken for one" * 9)
    sweep = Sweep.new(keeper, CROWDED, Dealing())
    sweep.save()
    assert "corrupt" in keeper.take_warning()
    win(sweep)
    assert (sweep.game.status, keeper.take_warning()) == (Status.WON, None)
