"""Autosave that never gets in a game's way."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

from demine.engine.move import Move
from demine.store.entry import Entry, Receipt, Saved, StaleError, StoreError, Summary

if TYPE_CHECKING:
    from demine.store.games import Store

T = TypeVar("T")


class Keeper:
    """Opens the store on first use. If it fails, says so once and lets play go on unsaved."""

    def __init__(self) -> None:
        self.has_failed = False
        self._warning: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "_store" in vars(self):
            self._store.close()

    @cached_property
    def _store(self) -> "Store":
        # Imported late: SQLAlchemy takes longer to load than the rest of the game.
        from demine.store.games import Store

        return Store()

    def use(self, work: Callable[["Store"], T]) -> T | None:
        """Runs `work` on the store; None if the store has failed, now or before."""
        if not self.has_failed:
            try:
                return work(self._store)
            except StoreError as fault:
                self.has_failed = True
                self._warning = f"Playing unsaved: {fault}."
        return None

    def take_warning(self) -> str | None:
        """What the player has yet to be told."""
        warning, self._warning = self._warning, None
        return warning

    def best(self, game: str, variant: str, limit: int) -> list[Entry]:
        return self.use(lambda store: store.best(game, variant, limit)) or []

    def ranked_variants(self, game: str) -> list[str]:
        return self.use(lambda store: store.ranked_variants(game)) or []

    def restore(self, names: Collection[str], rebuild: Callable[[Saved], T]) -> T | None:
        """The latest game with one of these names, as `rebuild` makes it."""
        saved = self.use(lambda store: store.latest(names))
        if saved is None:
            return None
        try:
            return rebuild(saved)
        except (LookupError, TypeError, ValueError):
            self._warning = f"Saved game {saved.entry.receipt.id} is damaged, and is left as it is."
            return None


class Slot:
    """One game's place in the store. Each save writes only what is new."""

    def __init__(self, keeper: Keeper, saved: Saved | None = None) -> None:
        self.keeper = keeper
        self.receipt: Receipt | None = saved.entry.receipt if saved else None
        self._setup = saved.setup if saved else None
        self._moves = len(saved.moves) if saved else 0

    def save(self, summary: Summary, setup: dict[str, Any], moves: Sequence[Move]) -> None:
        def write(store: "Store") -> Receipt:
            if self.receipt:
                new_setup = None if setup == self._setup else setup
                # If another process went on with this game, ours becomes a game of its own.
                with suppress(StaleError):
                    return store.update(self.receipt, summary, new_setup, moves, self._moves)
            return store.add(summary, setup, moves)

        self.receipt = self.keeper.use(write)
        self._setup, self._moves = setup, len(moves)
