import json

import pytest

from demine.solver import backend
from tests.support.terminal import on_terminal, piped, plain

ONE_TWO_ONE = ["# # #", "1 2 1"]
TOSS = ["1 # #", "# # #"]


def solved(rows, *options):
    return json.loads(piped("solve", "-", "--json", *options, typed=rows).stdout)


def test_json_gives_the_odds_the_certain_cells_and_the_move_from_1():
    answer = solved(ONE_TWO_ONE, "--mines", 2)
    assert "1,2" in answer.pop("reason")
    assert answer == {
        "probabilities": [[1, 0, 1], [None] * 3],
        "exact": True,
        "safe": [[1, 2]],
        "mines": [[1, 1], [1, 3]],
        "best": [1, 2],
    }


def test_with_nothing_certain_the_move_is_the_guess_that_wins_most():
    answer = solved(TOSS, "--mines", 2)
    row, col = answer["best"]
    assert answer["safe"] == []
    # The cells beside the 1 are safer, but can show only one number, and so win half as often.
    risk = answer["probabilities"][row - 1][col - 1]
    assert risk == pytest.approx(1 / 2 if backend.kernel else 1 / 3)


def test_with_only_mines_left_there_is_no_move():
    assert solved(["1 1", "1 #"], "--mines", 1)["best"] is None


def test_the_text_may_state_the_total_and_the_option_overrules_it():
    assert solved(["Mines: 1", *TOSS])["safe"] == [[1, 3], [2, 3]]
    assert solved(["Mines: 1", *TOSS], "--mines", 3)["mines"] == [[1, 3], [2, 3]]


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (TOSS, [], "give it with --mines"),
        (["*..", "..."], [], "is this a layout?"),
        (["# #", "1 2"], ["--mines", 2], "2,2"),
        (TOSS, ["--mines", 5], "5"),
    ],
)
def test_a_position_that_cannot_be_solved_exits_with_2(rows, options, cause):
    result = piped("solve", "-", *options, typed=rows)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_board_is_coloured_on_a_terminal_and_says_the_same_without(tmp_path):
    (tmp_path / "position").write_text("\n".join(ONE_TWO_ONE))
    arguments = ["solve", tmp_path / "position", "--mines", 2]
    text = piped(*arguments).stdout
    assert text.splitlines()[2:4] == ["1 |   * >ok   *", "2 |   1   2   1"]
    assert "Next move: 1,2 (safe)" in text
    with on_terminal(*arguments) as terminal:
        terminal.finish()
    assert "\x1b[1;30;42m>ok" in terminal.output
    assert plain(terminal.output).split() == text.split()
