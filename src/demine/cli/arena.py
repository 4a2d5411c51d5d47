"""`demine arena`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from demine.cli import options
from demine.cli.failure import EXIT_FAILED, fail
from demine.engine.deal import usual_first_click
from demine.engine.size import PRESETS


def arena(
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME_OR_module:callable",
            help="safest, default, strong or your own. Repeat it to compare bots with the first.",
        ),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Games for each bot.")] = 1000,
    preset: options.Preset = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    mines: options.Mines = None,
    first_click: options.FirstClickRule = None,
    no_guess: options.NoGuess = False,
    logic: options.Logic = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the boards.")] = 0,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1024, help="Processes. [default: one a core]"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
    ] = None,
    state: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the totals here, and go on from them next time."),
    ] = None,
    save_lost: Annotated[
        int, typer.Option(metavar="N", min=0, help="Store each bot's first N losses, to review.")
    ] = 0,
    as_json: options.Json = False,
) -> None:
    """Let bots play the same boards, and compare them.

    The boards are expert unless told otherwise.
    """
    from demine.arena.terms import Terms
    from demine.arena.workers import ArenaError, dask_workers, local_workers
    from demine.cli import arena_run

    size = options.chosen_size(preset, rows, cols, mines) or PRESETS["expert"]
    no_guess = no_guess or logic is not None
    rule = first_click or usual_first_click(no_guess)
    terms = Terms(tuple(bot or ["default"]), size, rule, seed, no_guess, logic)
    if scheduler is None:
        workers = local_workers(jobs or _cores(games))
    else:
        options.refuse_beside("--scheduler", jobs=jobs)
        workers = dask_workers(scheduler)
    try:
        arena_run.play_and_report(terms, games, workers, state, save_lost, as_json)
    except ArenaError as fault:
        fail(str(fault), EXIT_FAILED)


def _cores(games: int) -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, games)
