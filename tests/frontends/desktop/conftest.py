from contextlib import ExitStack, closing

import pytest

from demine.session.keeper import Keeper
from tests.support.programs import need
from tests.support.window import DESKTOP, Window
from tests.support.xvfb import virtual_screen


@pytest.fixture(scope="module")
def usual_screen():
    need("Xvfb")
    with virtual_screen(1280, 800) as screen:
        yield screen


@pytest.fixture
def launch(usual_screen):
    """Starts `demine desktop` with these arguments."""
    with ExitStack() as stack:
        keeper = stack.enter_context(Keeper())

        def launch(*arguments, screen=usual_screen, command=DESKTOP):
            window = stack.enter_context(closing(Window(screen, keeper, [*command, *arguments])))
            window.wait_until_shown()
            return window

        yield launch
