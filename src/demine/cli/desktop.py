"""`demine desktop`"""

from demine.cli.failure import EXIT_FAILED, fail
from demine.cli.launch import Launch, screen_command


@screen_command
def desktop(launch: Launch) -> None:
    """Play in a window. A size, a seed or a board skips the start screen."""
    # Only now, so that wrong usage is answered without waiting for pygame.
    from demine.frontends.desktop.app import NoDisplayError, run

    try:
        run(*launch)
    except NoDisplayError:
        fail(
            "there is no display to open a window on: try `demine play` in the terminal",
            EXIT_FAILED,
        )
