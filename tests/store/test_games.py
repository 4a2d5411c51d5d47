from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from demine.engine.move import Action, Move
from demine.store.entry import Result, StaleError, Summary
from demine.store.games import Store

SUMMARY = Summary("classic", "expert", Result.LEFT, 16, 30, ms=0, name="Zoë'); --")
MOVES = [Move(Action.OPEN, (1, 2), 0), Move(Action.FLAG, (3, 4), 250)]


@pytest.fixture
def store(address):
    with closing(Store(address)) as store:
        yield store


def test_a_game_saved_move_by_move_loads_whole(store):
    receipt = store.add(SUMMARY, {"layout": "old"}, MOVES[:1])
    final = replace(SUMMARY, result=Result.WON, ms=250, score=3.5)
    receipt = store.update(receipt, final, {"layout": "new"}, MOVES, stored_moves=1)
    saved = store.load(receipt.id)
    assert (saved.entry.summary, saved.setup, saved.moves) == (final, {"layout": "new"}, MOVES)


def test_a_save_from_a_stale_copy_is_refused_and_changes_nothing(store):
    receipt = store.add(SUMMARY, {}, [])
    store.update(receipt, SUMMARY, None, MOVES[:1], 0)
    with pytest.raises(StaleError):
        store.update(receipt, SUMMARY, None, MOVES[1:], 0)
    assert store.load(receipt.id).moves == MOVES[:1]


def test_the_latest_game_is_the_one_saved_last(store):
    first = store.add(SUMMARY, {}, [])
    store.add(replace(SUMMARY, game="flags"), {}, [])
    store.update(first, SUMMARY, None, MOVES, 0)
    store.add(replace(SUMMARY, game="treasure"), {}, [])
    assert store.latest(["classic", "flags"]).moves == MOVES
    assert store.latest(["campaign"]) is None


def test_best_results_are_by_merit_within_a_variant(store):
    for variant, merit in [
        ("expert", 9),
        ("expert", None),
        ("mini", 1),
        ("expert", 5),
        ("x", None),
    ]:
        store.add(replace(SUMMARY, variant=variant, merit=merit), {}, [])
    assert [entry.summary.merit for entry in store.best("classic", "expert", 3)] == [5, 9]
    assert store.ranked_variants("classic") == ["expert", "mini"]


def test_several_first_games_at_once_share_one_new_store(address):
    def play(_):
        with closing(Store(address)) as store:
            receipt = store.add(SUMMARY, {}, [])
            for count in range(20):
                receipt = store.update(receipt, SUMMARY, None, MOVES[:1] * (count + 1), count)
            return len(store.load(receipt.id).moves)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(4))) == [20] * 4
