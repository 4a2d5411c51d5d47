"""`demine desktop`"""

from demine.cli import options
from demine.cli.failure import EXIT_FAILED, fail


def desktop(
    preset: options.Preset = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    mode: options.Mode = None,
    first_click: options.FirstClickRule = None,
    no_guess: options.NoGuess = False,
    logic: options.Logic = None,
    seed: options.Seed = None,
    board: options.Board = None,
) -> None:
    """Play in a window. A size, a seed or a board skips the start screen."""
    from demine.cli.launch import chosen_launch

    launch = chosen_launch(
        preset, rows, cols, mines, mode, first_click, no_guess, logic, seed, board
    )

    # Only now, so that wrong usage is answered without waiting for pygame.
    from demine.frontends.desktop.app import NoDisplayError, run

    try:
        run(*launch)
    except NoDisplayError as fault:
        fail(str(fault), EXIT_FAILED)
