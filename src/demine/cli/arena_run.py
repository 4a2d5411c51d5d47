"""Running the arena with a progress bar, and printing what it found."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from pathlib import Path

from demine.arena.checkpoint import Checkpoint
from demine.arena.losses import store_loss
from demine.arena.players import load_player
from demine.arena.run import run
from demine.arena.tally import Tally
from demine.arena.terms import Terms
from demine.arena.workers import Workers
from demine.cli.progress import progress_bar
from demine.engine.errors import DemineError
from demine.session.keeper import Keeper
from demine.session.names import printable
from demine.solver import backend
from demine.solver.bot import STYLES


def play_and_report(
    terms: Terms,
    games: int,
    workers: AbstractContextManager[Workers],
    state: Path | None,
    losses_wanted: int,
    as_json: bool,
) -> None:
    with _output_aside():
        for name in terms.bots:
            load_player(name, terms)
    if not backend.kernel and any(name in STYLES and name != "safest" for name in terms.bots):
        _note("without the C++ kernel, every built-in bot plays as `safest`")
    checkpoint = state and Checkpoint(state, terms)
    totals = (checkpoint and checkpoint.load()) or [Tally()] * len(terms.bots)
    if totals[0].games > games:
        raise DemineError(f"{state} holds {totals[0].games} games already: ask for at least that")

    stored = []
    try:
        with (
            _output_aside(),
            Keeper() as keeper,
            workers as pool,
            progress_bar("Playing", games) as advance,
        ):
            advance(totals[0].games)
            for newer, losses in run(terms, games, pool, totals, losses_wanted):
                advance(newer[0].games - totals[0].games)
                totals = newer
                if checkpoint:
                    checkpoint.save(totals)
                stored += [store_loss(keeper, terms, loss) for loss in losses]
    except KeyboardInterrupt:
        _note("stopped; " + ("the same command goes on" if state else "--state FILE would resume"))
        raise
    finally:
        if totals[0].games:
            (_print_json if as_json else _print_table)(terms, totals)
        _note_forfeits(terms, totals)
    if warning := keeper.take_warning():
        print(warning, file=sys.stderr)
    if ids := [str(game_id) for game_id in stored if game_id]:
        _note(f"lost games are stored as {', '.join(ids)}; see one with: demine review {ids[0]}")


@contextmanager
def _output_aside() -> Iterator[None]:
    """Keeps what bots print out of the results, even from native code or another process."""
    results = os.dup(1)
    os.dup2(sys.stderr.fileno(), 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(results, 1)
        os.close(results)


def _note(message: str) -> None:
    print(f"demine: {printable(message)}", file=sys.stderr)


def _note_forfeits(terms: Terms, totals: list[Tally]) -> None:
    for name, tally in zip(terms.bots, totals, strict=True):
        if tally.forfeits:
            _note(f"{name} forfeited {tally.forfeits} of {tally.games}; {tally.first_forfeit}")


def _print_json(terms: Terms, totals: list[Tally]) -> None:
    for place, (name, tally) in enumerate(zip(terms.bots, totals, strict=True)):
        fields = {
            "bot": name,
            "games": tally.games,
            "wins": tally.wins,
            "interval": tally.interval,
            "cpu_seconds": tally.cpu_seconds,
            "forfeits": tally.forfeits,
            "difference": tally.difference if place else None,
            "difference_interval": tally.difference_interval if place else None,
        }
        print(json.dumps(fields))


def _print_table(terms: Terms, totals: list[Tally]) -> None:
    lines = [["bot", "wins", "win rate", "95% interval", "games/CPU s"]]
    for name, tally in zip(terms.bots, totals, strict=True):
        interval = "{:.2%} to {:.2%}".format(*tally.interval)
        speed = f"{tally.games / tally.cpu_seconds:,.0f}" if tally.cpu_seconds else "-"
        lines.append([printable(name), f"{tally.wins:,}", f"{tally.win_rate:.2%}", interval, speed])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    kind = f", no-guess {terms.logic or ''}".rstrip() if terms.no_guess else ""
    boards = f"{terms.size}{kind}, first click {terms.first_click}, seed {terms.seed}"
    games = totals[0].games
    print(f"{games:,} {'game' if games == 1 else 'games'} of {boards}\n")
    for name, *figures in lines:
        print(name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), sep="   ")
    for line, tally in zip(lines[2:], totals[1:], strict=True):
        low, high = (100 * end for end in tally.difference_interval)
        print(
            f"\n{line[0]} against {lines[1][0]} on the same boards: "
            f"{100 * tally.difference:+.2f} points ({low:+.2f} to {high:+.2f})"
        )
