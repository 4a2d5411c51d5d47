import pytest

from demine.engine.mouse import Button
from demine.engine.move import Action, Status
from demine.session.commands import Command
from demine.session.tutorial import LESSONS, Tutorial
from demine.solver.analysis import analyse
from demine.solver.reasons import Kind, explain
from tests.support.boards import board, shown

IDEAS = {
    "Flag a mine": (Kind.ONE_NUMBER, None),
    "Open a safe cell": (Kind.ONE_NUMBER, None),
    "The 1-1 pattern": (Kind.PAIR, "1-1"),
    "The 1-2 pattern": (Kind.PAIR, "1-2"),
    "The 1-2-1 pattern": (Kind.PAIR, "1-2-1"),
    "Count the mines": (Kind.MINE_COUNT, None),
}
every_lesson = pytest.mark.parametrize("title", [lesson.title for lesson in LESSONS])


def lesson(title):
    tutorial = Tutorial()
    while tutorial.lesson.title != title:
        assert tutorial.next()
    return tutorial


def follow_hints(tutorial):
    while not tutorial.is_done:
        tutorial.obey(Command.HINT)
        reason, before = tutorial.hint.reason, shown(tutorial.game)
        tutorial.play(Action.FLAG if reason.is_mine else Action.OPEN, reason.cell)
        assert shown(tutorial.game) != before


@every_lesson
def test_a_lesson_starts_by_showing_its_own_idea(title):
    tutorial = lesson(title)
    reason = tutorial.hint.reason
    assert (reason.kind, reason.pattern) == IDEAS[title]
    verb = "flag" if reason.is_mine else "open"
    assert tutorial.text == f"{reason.brief} Move there and {verb} it."
    assert tutorial.hint.numbers == reason.focus


@pytest.mark.parametrize("title", list(IDEAS)[2:])
def test_no_cell_can_be_opened_by_an_easier_idea(title):
    position = lesson(title).game.position
    reasons = [explain(position, cell) for cell in analyse(position).safe]
    assert {(reason.kind, reason.pattern) for reason in reasons} == {IDEAS[title]}


def test_the_hints_finish_every_lesson_and_nothing_is_stored(home):
    tutorial = Tutorial()
    for _ in LESSONS:
        follow_hints(tutorial)
        assert tutorial.game.status is Status.WON
        assert tutorial.text.startswith("Well done")
        was_last = tutorial.is_last
        assert tutorial.next() != was_last
    assert tutorial.title == "Lesson 6 of 6: Count the mines"
    assert not list(home.iterdir())


@every_lesson
def test_no_move_loses_or_plants_a_wrong_flag(title):
    for cell in lesson(title).game.grid:
        for action in Action:
            tutorial = lesson(title)
            tutorial.play(action, cell)
            game = tutorial.game
            assert game.status is not Status.LOST
            assert game.layout.is_mine(cell) or not game.position.is_flagged(cell)


@pytest.mark.parametrize(
    ("action", "cell", "start", "end"),
    [
        (Action.OPEN, (0, 0), "Careful, that is a mine.", "1,1 is a mine."),
        (Action.FLAG, (0, 2), "No mine there. 1-1 pattern", "1,3 is safe."),
        (Action.OPEN, (1, 0), "Square 2,1 is already open", "."),
    ],
)
def test_a_wrong_move_is_stopped_with_the_reason(action, cell, start, end):
    tutorial = lesson("The 1-1 pattern")
    tutorial.play(action, cell)
    assert shown(tutorial.game) == board("#######\n1111111\n.......")
    assert tutorial.text.startswith(start)
    assert tutorial.text.endswith(end)


def test_a_guess_is_stopped_even_where_it_would_be_lucky():
    tutorial = lesson("Count the mines")
    tutorial.game = LESSONS[1]._replace(drawing="#* .. ..").new_game()
    tutorial.play(Action.OPEN, (0, 0))
    assert shown(tutorial.game) == board("##\n11\n..")
    assert tutorial.text.startswith("That would be a guess: 1,1")


def test_keys_chord_and_undo_starts_the_lesson_again():
    tutorial = lesson("Open a safe cell")
    start = shown(tutorial.game)
    for command in (*[Command.LEFT] * 9, Command.RIGHT, Command.UP, Command.OPEN):
        assert tutorial.obey(command)
    assert shown(tutorial.game)[0] == "111##"
    tutorial.obey(Command.UNDO)
    assert shown(tutorial.game) == start
    assert not tutorial.obey(Command.MENU)


def test_a_right_click_flags_and_is_praised_with_the_reason():
    tutorial = Tutorial()
    tutorial.mouse.cell = (3, 4)
    tutorial.press(Button.RIGHT)
    tutorial.release(Button.RIGHT)
    assert tutorial.game.position.is_flagged((3, 4))
    assert tutorial.text.startswith("Right. The 1 at ")
