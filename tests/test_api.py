import doctest
import subprocess
import sys

import pytest

import demine
from demine.engine.deal import FirstClick
from demine.engine.rules import CLASSIC
from demine.engine.size import Size
from demine.session.dealing import Dealing
from demine.solver import analysis
from tests.support.programs import CHECKOUT


def test_the_examples_in_the_docs_run():
    outcome = doctest.testfile(str(CHECKOUT / "docs" / "python.md"), module_relative=False)
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_every_public_name_is_documented():
    page = (CHECKOUT / "docs" / "python.md").read_text()
    assert [name for name in demine.__all__ if f"`{name}" not in page] == []


def test_an_unknown_mode_is_named():
    with pytest.raises(demine.DemineError, match="classic or flags"):
        demine.Game(demine.Layout.parse("..\n.*"), mode="chess")


def test_the_solver_is_offered_without_a_wrapper_and_nothing_else_of_it_is():
    assert demine.analyse is analysis.analyse
    assert set(demine.__all__) <= set(dir(demine))
    assert not hasattr(demine, "safest_cell")


def test_the_solver_is_not_loaded_before_it_is_needed():
    command = [sys.executable, "-c", "import demine.cli, sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"demine.solver.analysis", "demine._kernel"}.isdisjoint(loaded)


@pytest.mark.parametrize("rule", [None, "safe", "opening"])
def test_a_seed_generates_the_board_that_a_game_gets(rule):
    for seed in range(10):
        game = Dealing(FirstClick(rule or "safe"), seed).new_game(Size(6, 7, 20), CLASSIC)
        game.open((2, 5))
        assert demine.generate(6, 7, 20, start=(2, 5), first_click=rule, seed=seed) == game.layout


def test_without_a_seed_every_board_is_new():
    assert demine.generate(16, 30, 99) != demine.generate(16, 30, 99)


def test_a_no_guess_board_starts_with_an_opening_at_the_centre():
    for seed in range(10):
        game = demine.Game(demine.generate(9, 9, 10, logic="easy", seed=seed))
        game.open((4, 4))
        assert game.position.number((4, 4)) == 0


@pytest.mark.parametrize("keyword", ["logic", "first_click"])
def test_an_unknown_choice_is_named(keyword):
    with pytest.raises(demine.DemineError, match=f"{keyword} is .* not 'any'"):
        demine.generate(9, 9, 10, **{keyword: "any"})


def test_an_impossible_position_has_its_own_error():
    with pytest.raises(demine.ImpossiblePositionError):
        demine.analyse(demine.Position.parse("##\n12", mines=2))
