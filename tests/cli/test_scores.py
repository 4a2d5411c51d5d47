import csv
import json
from contextlib import closing

import pytest

from demine.store.entry import Result, Summary
from demine.store.games import Store
from tests.support.terminal import piped

NAMES = ["=1+1", 'Zoë, "Z"', "[bold]李雷", "Cy\x1b[2J"]


@pytest.fixture
def games():
    with closing(Store()) as store:
        for score, name in enumerate(NAMES, 1):
            hunt = Summary(
                "treasure", "no clues", Result.WON, 5, 5, 1500, score, name, merit=-score
            )
            store.add(hunt, {}, [])
        store.add(Summary("campaign", "easy", Result.LEFT, 6, 6, 0, assisted=True), {}, [])


def test_json_may_be_asked_for_as_in_the_other_commands(games):
    lines = piped("scores", "--all", "--json").stdout.splitlines()
    assert [json.loads(line)["game"] for line in lines] == ["campaign", *["treasure"] * 4]
    assert "does not go with" in piped("scores", "--json", "--format", "csv").stderr


def test_an_empty_store_says_so():
    assert piped("scores").stdout == "No games yet.\n"


def test_the_table_shows_the_best_three_then_the_history(games):
    best, recent = piped("scores").stdout.split("Recent games")
    assert best.index("Cy ") < best.index("[bold]李雷") < best.index("Zoë")
    assert "=1+1" not in best
    assert recent.index("left*") < recent.index("=1+1")
    assert "\x1b" not in best + recent


def test_names_stay_text_in_csv(games):
    result = piped("scores", "--all", "--game", "treasure", "--format", "csv")
    names = [row["name"] for row in csv.DictReader(result.stdout.splitlines())]
    assert names == ["Cy", "[bold]李雷", 'Zoë, "Z"', "'=1+1"]


def test_json_is_one_game_a_line(games):
    lines = piped("scores", "--all", "--format", "json").stdout.splitlines()
    newest, *_, oldest = map(json.loads, lines)
    assert len(lines) == 5
    assert (newest["game"], newest["result"], newest["name"]) == ("campaign", "left", None)
    wanted = {"game": "treasure", "name": "=1+1", "result": "won", "score": 1, "seconds": 1.5}
    assert oldest.items() >= wanted.items()
