import time
from contextlib import closing

import pytest

from demine.session.progress import FORM_GAMES, progress
from demine.store.games import Store
from demine.store.hosted import Change, HostedStore, Hosting
from tests.support.history import BLUNDER, UNFINISHED, WIN, played


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, monkeypatch):
    if request.param == "postgres":
        monkeypatch.setenv("DEMINE_DATABASE_URL", request.getfixturevalue("postgres_url"))
    with closing(Store()) as store:
        yield store


def test_every_touched_game_counts_but_only_ranked_wins_are_timed(store):
    store.add(*played(BLUNDER))
    store.add(*played(WIN, ms=100, assisted=True))
    store.add(*played(WIN, ms=4000))
    store.add(*played(UNFINISHED))
    [board] = progress(store).boards
    assert (board.games, board.wins, board.losses, board.win_rate) == (4, 2, 1, 0.5)
    assert [point.win_rate for point in board.form] == pytest.approx([0, 1 / 2, 2 / 3, 1 / 2])
    assert [(win.game_id, win.seconds, win.bbbv_per_second) for win in board.times] == [
        (3, 4, 0.75)
    ]
    assert board.best_seconds == 4


def test_untouched_boards_and_bots_games_do_not_count(store):
    store.add(*played([]))
    store.add(*played(UNFINISHED, start=(0, 0)))
    store.add(*played(WIN, variant="beginner, arena"))
    assert progress(store).boards == ()
    assert store.last_played(["classic"]) is None


def test_a_web_player_sees_only_their_own_games_with_the_daily_boards_as_one(store):
    with closing(HostedStore()) as web:
        for player, day, cells in (("a", "1", WIN), ("a", "2", BLUNDER), ("b", "1", WIN)):
            summary, setup, moves = played(cells, variant=f"daily {day}")
            web.add(
                Change(summary, Hosting(player, day, 2, len(moves), b"", 0, None), setup, moves)
            )
    [board] = progress(store, "a").boards
    assert (board.board, board.games, board.wins) == ("daily", 2, 1)
    assert progress(store).boards[0].games == 3


def test_a_short_chart_still_takes_each_win_rate_from_a_whole_window(store):
    for cells in [WIN] * FORM_GAMES + [BLUNDER] * 2:
        store.add(*played(cells))
    assert [point.win_rate for point in progress(store, charted=2).boards[0].form] == [0.95, 0.9]


def test_missed_deductions_are_counted_and_a_damaged_game_is_passed_over(store):
    store.add(*played(BLUNDER))
    store.add(*played(BLUNDER))
    summary, _, moves = played(WIN)
    store.add(summary, {"layout": "?"}, moves)
    found = progress(store)
    assert [(each.name, each.count, each.game_id) for each in found.missed] == [("1-1", 2, 2)]
    assert found.reviewed_games == 2


def test_out_of_time_the_games_still_count_but_go_unreviewed(store):
    store.add(*played(BLUNDER))
    found = progress(store, seconds=0)
    assert (found.boards[0].games, found.reviewed_games, found.missed) == (1, 0, ())


def test_filters_narrow_the_games(store):
    for variant in ("expert", "expert, no-guess", "beginner"):
        store.add(*played(WIN, variant=variant))
    boards = progress(store, board="expert").boards
    assert [each.board for each in boards] == ["expert", "expert, no-guess"]
    assert progress(store, modes=["flags"]).boards == ()
    assert progress(store, since=time.time() + 60).boards == ()
