import json
from contextlib import closing

import pytest

from demine.store.entry import Result, Summary
from demine.store.games import Store
from tests.support.history import BLUNDER, UNFINISHED, WIN, played
from tests.support.programs import shared_data
from tests.support.terminal import piped


def keep(*games):
    with closing(Store()) as store:
        for game in games:
            store.add(*game)


def test_the_last_touched_game_is_told_from_its_summary_to_its_hesitations():
    keep(played(WIN), played(BLUNDER, ms=9000), played([]))
    text = piped("review").stdout
    assert text.startswith("Your fault, not luck")
    parts = ["taken: 0%", "3BV: 1/3", "blunder\n", "Better: 3,", "[#]\n", "9.0 s before move 2"]
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


def test_json_counts_cells_from_one():
    keep(played(BLUNDER), played(WIN))
    found = json.loads(piped("review", "1", "--json").stdout)
    moves = [(m["cell"], m["verdict"], m["risk"], m["best_risk"]) for m in found["moves"]]
    assert moves == [([1, 1], "proven", 0, 0), ([3, 4], "blunder", 1, 0)]
    assert found["won"] is False


def test_a_replay_file_is_reviewed_like_a_stored_game():
    found = json.loads(piped("review", str(shared_data("replays/beg.avf")), "--json").stdout)
    [slip] = [move for move in found["moves"] if move["verdict"] != "proven"]
    assert (found["won"], slip["action"], slip["verdict"]) == (True, "chord", "needless guess")


def test_the_campaign_offers_a_review_above_its_closing_lines(tmp_path):
    (board := tmp_path / "board.txt").write_text("*.....\n" + "......\n" * 5)
    options = ("--rows", "6", "--cols", "6", "--difficulty", "easy", "--board", str(board))
    text = piped("campaign", *options, typed=["s 1,1"]).stdout
    assert "demine review" in text
    assert text.endswith("GAME OVER!\nBetter luck next time!\n")
    assert piped("review").stdout.startswith("Bad luck")


def test_an_unfinished_game_is_shown_only_if_it_is_not_ranked():
    keep(played(UNFINISHED, assisted=True), played(UNFINISHED))
    refused = piped("review")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "game 2 is ranked and not over" in refused.stderr
    assert piped("review", "1").stdout.startswith("Unfinished")


def test_a_ranked_game_that_was_given_up_for_a_newer_one_can_be_reviewed():
    keep(played(UNFINISHED), played(UNFINISHED))
    assert piped("review", "1").stdout.startswith("Unfinished")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "no game has been played"),
        (["1"], "a treasure game has no mines"),
        (["9" * 25], "there is no game"),
        (["absent.avf"], "no such file"),
    ],
)
def test_a_game_that_cannot_be_reviewed_gets_its_cause(arguments, cause):
    keep((Summary("treasure", "no clues", Result.WON, 5, 5, 1500), {}, []))
    result = piped("review", *arguments)
    assert (result.returncode, cause in result.stderr) == (2, True)


def test_stats_charts_in_whatever_the_stream_can_show():
    keep(played(BLUNDER), played(WIN, ms=3000), played(WIN, ms=1000))
    assert "█" in piped("stats").stdout
    text = piped("stats", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert all(part in text for part in ("66.7%", "3.0 s |####", "3.00 |", "Missed most"))
    assert "?" not in text


def test_stats_filters_and_json():
    keep(played(WIN), played(BLUNDER, variant="expert"))
    [board] = json.loads(piped("stats", "--preset", "beginner", "--json").stdout)["boards"]
    assert (board["variant"], board["wins"], board["times"][0]["seconds"]) == ("beginner", 1, 2)
    assert piped("stats", "--game", "flags").stdout == "No such games yet.\n"
