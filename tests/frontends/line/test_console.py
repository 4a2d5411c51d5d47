import re
import shlex
from contextlib import closing

import pytest

from tests.support.terminal import (
    BACKSPACE,
    COMMAND,
    CTRL_C,
    CTRL_D,
    CTRL_Z,
    LEFT,
    UP,
    Terminal,
    on_terminal,
    piped,
)

MOVE = "Make your move: "
COLOUR = re.compile(r"\x1b\[[\d;]*m")


def test_the_prompt_has_colour_history_and_editing(small_campaign):
    with on_terminal(*small_campaign) as terminal:
        terminal.answer(MOVE, "m 1,1")
        terminal.answer(MOVE, f"{UP}{LEFT}{LEFT}{BACKSPACE}2")
        assert "1 |  F  #  #  #  #  #\n2 |  F  #" in terminal.wait_for(MOVE)
        assert COLOUR.search(terminal.output)


def test_no_color_switches_colour_off(small_campaign):
    with on_terminal(*small_campaign, env={"NO_COLOR": "1"}) as terminal:
        terminal.answer(MOVE, "s 1,1")
        assert "GAME OVER!" in terminal.finish()
        assert not COLOUR.search(terminal.output)


@pytest.mark.parametrize("keys", [f"s 1,{CTRL_C}", CTRL_D], ids=["Ctrl-C", "Ctrl-D"])
def test_leaving_by_key_saves_and_puts_the_terminal_right(small_campaign, keys):
    with on_terminal(*small_campaign) as terminal:
        terminal.answer(MOVE, "m 1,1")
        terminal.wait_for(MOVE)
        terminal.press(keys)
        assert "\nSaved." in terminal.finish()
        assert terminal.is_cooked
    assert "1 |  F  #" in piped("campaign", "--resume").stdout


def test_the_half_typed_line_comes_back_after_ctrl_z_and_fg(small_campaign):
    shell = ["bash", "--norc", "--noprofile"]
    with closing(Terminal(shell, {"PS1": "shell> ", "HISTFILE": ""})) as terminal:
        terminal.answer("shell> ", shlex.join([*COMMAND, *map(str, small_campaign)]))
        terminal.wait_for(MOVE)
        terminal.press("m ,4")
        terminal.wait_for("m ,4")
        terminal.press(CTRL_Z)
        terminal.answer("shell> ", "fg")
        terminal.wait_for(f"{MOVE}m ,4")
        assert not terminal.is_cooked
        terminal.press(f"{LEFT}{LEFT}6\r")
        assert "6 |  #  #  #  F  #  #" in terminal.answer(MOVE, "x")
        terminal.answer("shell> ", "exit")
        terminal.finish()
