"""`demine play`"""

import os
import sys

from demine.cli.failure import EXIT_FAILED, fail
from demine.cli.launch import Launch, screen_command


def has_full_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


@screen_command
def play(launch: Launch) -> None:
    """Play full-screen in the terminal. A size, a seed or a board starts a new game."""
    if not has_full_screen():
        fail("`play` needs a full-screen terminal: `demine campaign` works anywhere", EXIT_FAILED)

    from demine.frontends.terminal.app import run

    run(*launch)
