"""A treasure hunt being played."""

from dataclasses import dataclass
from typing import Self

from demine.engine.grid import Cell
from demine.engine.treasure import MAX_POINTS, TIME_PACK_MS, Ending, Hunt, Kind, Tile, bury
from demine.session.keeper import Keeper, Slot
from demine.session.names import printable
from demine.session.seeds import fresh_seed
from demine.session.stopwatch import Stopwatch
from demine.store.entry import Entry, Result, Saved, Summary

GAME = "treasure"

GOAL = "Uncover every tile before the time runs out, and keep your score above zero."
LEGEND = {
    Kind.TREASURE: f"treasure, worth 1 to {MAX_POINTS}",
    Kind.BOMB: f"bomb, costs 1 to {MAX_POINTS}",
    Kind.DOUBLE: "doubles the score",
    Kind.HALVE: "halves the score",
    Kind.TIME: f"{TIME_PACK_MS // 1000} more seconds",
}
ENDINGS = {
    Ending.CLEARED: "You win! Every tile is uncovered.",
    Ending.EMPTY_HANDED: "You lose: every tile is uncovered, but your score is zero.",
    Ending.BELOW_ZERO: "You lose: your score fell below zero.",
    Ending.OUT_OF_TIME: "Time is up. You lose.",
}
_FINDINGS = {
    Kind.DOUBLE: "A nice surprise: your score doubles.",
    Kind.HALVE: "A bad surprise: your score is halved.",
    Kind.TIME: f"A time pack: {TIME_PACK_MS // 1000} more seconds.",
    Kind.BOMB: "A bomb: {points}.",
    Kind.TREASURE: "Treasure: +{points}.",
}


def finding(tile: Tile) -> str:
    return _FINDINGS[tile.kind].format(points=tile.points)


def top_three(keeper: Keeper, clues: bool) -> list[Entry]:
    return keeper.best(GAME, _variant(clues), 3)


def podium(keeper: Keeper, clues: bool) -> list[str]:
    """The top three, a line each."""
    return [
        f"{place}. {printable(entry.summary.name or '')}  {score_text(entry.summary.score or 0)}"
        for place, entry in enumerate(top_three(keeper, clues), 1)
    ] or ["No scores yet."]


def _variant(clues: bool) -> str:
    return "with clues" if clues else "no clues"


def score_text(score: float) -> str:
    """A score to two decimals at most."""
    return f"{score:z.2f}".rstrip("0").rstrip(".")


@dataclass
class Expedition:
    hunt: Hunt
    name: str
    clues: bool
    assisted: bool
    clock: Stopwatch
    _slot: Slot

    @classmethod
    def new(
        cls,
        keeper: Keeper,
        name: str,
        side: int,
        clues: bool = False,
        seed: int | None = None,
        allowed_ms: int | None = None,
    ) -> Self:
        """A hunt whose clock starts at `resume`. A chosen seed or time makes it unranked."""
        hunt = Hunt(bury(side, fresh_seed() if seed is None else seed), allowed_ms)
        assisted = seed is not None or allowed_ms is not None
        return cls(hunt, name, clues, assisted, Stopwatch(), Slot(keeper))

    @classmethod
    def restored(cls, keeper: Keeper, saved: Saved) -> Self:
        """The hunt as it was saved, with its clock stopped."""
        setup, summary = saved.setup, saved.entry.summary
        tiles = [Tile(Kind(kind), points) for kind, points in setup["tiles"]]
        hunt = Hunt(tiles, setup["allowed_ms"], saved.moves)
        hunt.pass_time(summary.ms)
        clock, slot = Stopwatch(summary.ms), Slot(keeper, saved)
        return cls(hunt, summary.name or "", setup["clues"], summary.assisted, clock, slot)

    @classmethod
    def latest(cls, keeper: Keeper) -> Self | None:
        return keeper.restore([GAME], lambda saved: cls.restored(keeper, saved))

    @classmethod
    def resumable(cls, keeper: Keeper) -> Self | None:
        """The latest hunt, unless it has ended."""
        latest = cls.latest(keeper)
        return None if latest is None or latest.hunt.ending else latest

    @property
    def seconds_left(self) -> float:
        return max(0, self.hunt.deadline_ms - self.clock.ms) / 1000

    def dig(self, cell: Cell) -> Tile | None:
        if self.hunt.ending:
            return None
        tile = self.hunt.dig(cell, self.clock.ms)
        self.save()
        return tile

    def run_out(self) -> None:
        """Ends the hunt on time: for a front end that has waited `seconds_left`."""
        if not self.hunt.ending:
            self.clock.stop(self.hunt.deadline_ms)
            self.save()

    def pause(self) -> None:
        if not self.hunt.ending:
            self.clock.stop()
            self.save()

    def resume(self) -> None:
        if not self.hunt.ending:
            self.clock.start()

    def save(self) -> None:
        hunt = self.hunt
        ms = min(self.clock.ms, hunt.deadline_ms)
        hunt.pass_time(ms)
        if hunt.ending:
            self.clock.stop(ms)
        summary = Summary(
            game=GAME,
            variant=_variant(self.clues),
            result=Result.of(hunt.status),
            rows=hunt.grid.rows,
            cols=hunt.grid.cols,
            ms=ms,
            score=hunt.score,
            name=self.name,
            assisted=self.assisted,
            merit=-hunt.score if hunt.moves and not self.assisted else None,
        )
        tiles = [[tile.kind.value, tile.points] for tile in hunt.tiles]
        setup = {"tiles": tiles, "allowed_ms": hunt.allowed_ms, "clues": self.clues}
        self._slot.save(summary, setup, hunt.moves)
