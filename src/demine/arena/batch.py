"""The unit of work: every bot plays a range of games."""

import sys
import time
from contextlib import redirect_stdout, suppress
from typing import NamedTuple

from demine.arena.players import Forfeit, load_player
from demine.arena.tally import Tally
from demine.arena.terms import Terms
from demine.engine.layout import Layout
from demine.engine.move import Move, Status


class Loss(NamedTuple):
    bot: int
    number: int
    layout: Layout
    moves: list[Move]


class Batch(NamedTuple):
    tallies: list[Tally]
    losses: list[Loss]


def play_batch(terms: Terms, numbers: range, losses_wanted: int) -> Batch:
    batch = Batch([], [])
    firsts: set[int] = set()
    # A bot's prints must not end up among the results.
    with redirect_stdout(sys.stderr):
        for bot, name in enumerate(terms.bots):
            player = load_player(name, terms)
            won: set[int] = set()
            forfeits: dict[int, str] = {}
            started = time.thread_time()
            for number in numbers:
                try:
                    if player.wins(number):
                        won.add(number)
                except Forfeit as forfeit:
                    forfeits[number] = f"in game {number + 1} it {forfeit}"
            seconds = time.thread_time() - started
            firsts = firsts if bot else won
            alone = len(won - firsts), len(firsts - won)
            first_forfeit = next(iter(forfeits.values()), None)
            batch.tallies.append(
                Tally(len(numbers), len(won), *alone, seconds, len(forfeits), first_forfeit)
            )
            lost = [number for number in numbers if number not in won and number not in forfeits]
            for number in lost[:losses_wanted]:
                with suppress(Forfeit):
                    if (game := player.play(number)).status is Status.LOST:
                        batch.losses.append(Loss(bot, number, game.layout, game.moves))
    return batch
