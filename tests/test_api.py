import doctest

import pytest

import demine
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
