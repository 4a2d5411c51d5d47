"""The `demine` command. Internal as Python; its spellings are public.

Every command's module is imported at start-up, so each imports its heavy parts only when it runs.
"""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from demine.cli.arena import arena
from demine.cli.campaign import campaign
from demine.cli.desktop import desktop
from demine.cli.export import export
from demine.cli.failure import EXIT_BAD_INPUT, EXIT_FAILED, fail
from demine.cli.generate import generate
from demine.cli.info import info
from demine.cli.play import has_full_screen, play
from demine.cli.review import review
from demine.cli.scores import scores
from demine.cli.solve import solve
from demine.cli.stats import stats
from demine.cli.treasure import treasure
from demine.cli.web import web
from demine.engine.errors import DemineError, NoBoardError
from demine.store.entry import StoreError

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_GAMES = (play, campaign, treasure, desktop, web)
for command in (*_GAMES, scores, stats, review, solve, generate, info, export, arena):
    app.command()(command)


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        from demine.solver.backend import kernel

        print(f"demine {version('demine')} ({'C++ kernel' if kernel else 'Python solver'})")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _default(
    context: typer.Context,
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Minesweeper that is fair and teaches.

    Without a command: `play` on a terminal, and `campaign` with piped input.
    """
    if context.invoked_subcommand is not None:
        return
    if has_full_screen():
        play()
    else:
        campaign()


def main() -> None:
    # Python gives None for a stream that was closed before the start.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (open until the exit)
    # A terminal that cannot encode a name shows question marks, not a traceback.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            app(prog_name="demine")
        finally:
            sys.stdout.flush()
    except (NoBoardError, StoreError) as fault:
        fail(str(fault), EXIT_FAILED)
    except DemineError as fault:
        fail(str(fault), EXIT_BAD_INPUT)
    except OSError as fault:
        # Python would flush the broken output again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(fault, BrokenPipeError):
            sys.exit(EXIT_FAILED)
        fail(str(fault), EXIT_FAILED)
