"""A bot's lost game, stored for review."""

from dataclasses import replace

from demine.arena.batch import Loss
from demine.arena.terms import Terms
from demine.engine.game import Game
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper
from demine.session.names import MAX_NAME_LENGTH, printable
from demine.session.sweep import summarise


def store_loss(keeper: Keeper, terms: Terms, loss: Loss) -> int | None:
    """The stored game's id; None if the store cannot be used."""
    game = Game(loss.layout, moves=loss.moves)
    dealing = Dealing(
        terms.first_click, terms.game_seed(loss.number), no_guess=terms.no_guess, logic=terms.logic
    )
    summary = summarise(game, dealing, ms=0, assisted=True)
    name = printable(terms.bots[loss.bot])[:MAX_NAME_LENGTH]
    # A variant of its own keeps it out of the player's statistics for that board.
    summary = replace(summary, name=name, variant=f"{summary.variant}, arena")
    setup = dealing.to_setup(0) | {"layout": str(loss.layout)}
    return keeper.use(lambda store: store.add(summary, setup, loss.moves).id)
