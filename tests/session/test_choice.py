import pytest

from demine.engine.rules import FLAGS
from demine.engine.size import Size
from demine.session.choice import Choice, Memory
from demine.solver.grades import Grade


def test_the_choice_and_the_theme_are_remembered_apart():
    choice = Choice(Size(20, 30, 100), FLAGS, no_guess=True, logic=Grade.HARD)
    Memory.remember(choice)
    Memory.remember(is_dark=False)
    assert Memory.load() == Memory(choice, is_dark=False)


@pytest.mark.parametrize("text", ["", "[]", '{"size": [999, 999, 1]}', "\0"])
def test_a_damaged_memory_gives_the_defaults(home, text):
    (home / "last-choice.json").write_text(text)
    assert Memory.load() == Memory()
