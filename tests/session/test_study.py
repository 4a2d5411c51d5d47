from threading import Event

import pytest

from demine.engine.layout import Layout
from demine.engine.move import Action, Move, Status
from demine.engine.record import Record
from demine.session.choice import Choice
from demine.session.study import Study
from demine.session.table import Table, saved_game
from demine.solver.review import Verdict

LOST = Record(
    Layout.parse(". . . .\n. . . .\n* . . *"),
    (
        Move(Action.OPEN, (0, 0), 0),
        Move(Action.FLAG, (2, 0), 500),
        Move(Action.OPEN, (2, 1), 900),
        Move(Action.OPEN, (2, 3), 1200),
    ),
    ms=1200,
)


@pytest.fixture
def woken():
    return Event()


def settled(study, woken):
    while study.is_busy:
        assert woken.wait(30)
        woken.clear()
        study.collect()
    return study


def test_stepping_stops_before_each_judged_move_and_at_the_end(woken):
    study, steps = settled(Study(LOST, woken.set), woken), []
    for direction in (-1, -1, -1, -1, 1, 1, 1, 1):
        study.go_on(direction)
        steps.append(study.step)
        assert study.game.faces() == LOST.game(study.step).faces()
    assert steps == [3, 2, 0, 0, 2, 3, 4, 4]


def test_jumping_to_a_guess_shows_its_verdict_and_the_odds_before_it(woken):
    study = settled(Study(LOST, woken.set), woken)
    study.go_to(0)
    study.toggle_odds()
    study.go_on(1, guesses_only=True)
    assert study.judgement.verdict is Verdict.BLUNDER
    assert settled(study, woken).odds.probabilities[2][3] == 1


@pytest.mark.parametrize("step", [3, 4])
def test_playing_on_is_an_assisted_game_from_before_the_end(keeper, woken, step):
    Table.new(keeper, Choice(), woken.set).play_on(keeper, LOST, step)
    sweep = saved_game(keeper)
    assert (sweep.assisted, sweep.game.status) == (True, Status.PLAYING)
    assert (sweep.record.moves, sweep.record.is_start_safe) == (LOST.moves[:3], True)
