"""Deducing as a player does, from one number or two, and remembering how."""

from collections.abc import Callable, Iterable

from demine.solver.reasons.clues import Clue, by_cell
from demine.solver.reasons.step import Rule, Step


class Deduction:
    """Works in rounds, the cheapest step first, so that each cell gets a short proof."""

    def __init__(self, clues: Iterable[Clue]) -> None:
        self.clues = {clue.at: clue for clue in clues}
        self.known: dict[int, Step] = {}
        self.safe: list[int] = []
        self.clash: Step | None = None
        """Set when the clues cannot all hold, which is what a trial hopes for."""
        self._touching = by_cell(self.clues.values())
        self._free = {at: set(clue.cells) for at, clue in self.clues.items()}
        self._need = {at: clue.need for at, clue in self.clues.items()}
        self._to_read = set(self.clues)
        self._to_compare = set(self.clues)

    def run(self, *, pairs: bool, until: Callable[[], object] = bool) -> None:
        """Compares two numbers only when no single one has more to say."""
        while not until() and not self.clash:
            steps = self._read() or (self._compare() if pairs else [])
            if not steps:
                return
            for step in sorted(steps, key=lambda step: (step.cost, step.clues[0].at)):
                if not step.mines and not step.safe:
                    self.clash = step
                    return
                self.learn(step)

    def learn(self, step: Step) -> None:
        for cell in step.mines | step.safe:
            if cell in self.known:
                continue
            self.known[cell] = step
            is_mine = cell in step.mines
            if not is_mine:
                self.safe.append(cell)
            for at in self._touching.get(cell, ()):
                self._free[at].remove(cell)
                self._need[at] -= is_mine
                self._to_read.add(at)
                self._to_compare.add(at)

    def unsettled(self) -> list[Clue]:
        """The clues with unknown cells, less what is known."""
        return [
            Clue(at, frozenset(free), self._need[at]) for at, free in self._free.items() if free
        ]

    def proven(self, cells: Iterable[int], *, mines: bool | None = None) -> dict[int, Step]:
        """Those of `cells` that are proven, with their steps: all, or only mines, or only safe."""
        known = self.known
        return {c: known[c] for c in cells if c in known and mines in (None, c in known[c].mines)}

    def _read(self) -> list[Step]:
        steps = []
        for at in self._to_read:
            free, need, clue = self._free[at], self._need[at], self.clues[at]
            if need < 0 or (free and not need):
                mines = self.proven(clue.cells, mines=True)
                if need:
                    steps.append(Step(Rule.TOO_MANY, (clue,), premises=mines))
                else:
                    steps.append(Step(Rule.FULL, (clue,), safe=frozenset(free), premises=mines))
            elif need and need >= len(free):
                safe = self.proven(clue.cells, mines=False)
                if need > len(free):
                    steps.append(Step(Rule.TOO_FEW, (clue,), premises=safe))
                else:
                    steps.append(Step(Rule.NO_SPARE, (clue,), frozenset(free), premises=safe))
        self._to_read.clear()
        return steps

    def _compare(self) -> list[Step]:
        free, need = self._free, self._need
        pairs = set()
        for at in self._to_compare:
            for cell in free[at]:
                for other in self._touching[cell]:
                    pairs.add((at, other))
                    pairs.add((other, at))
        self._to_compare.clear()
        return [
            self._pair_step(heavy, light)
            for heavy, light in sorted(pairs)
            if need[heavy] >= need[light]
            and need[heavy] - need[light] >= len(free[heavy] - free[light])
            and (free[heavy] != free[light] or need[heavy] != need[light])
        ]

    def _pair_step(self, heavy_at: int, light_at: int) -> Step:
        # What is known of the shared cells cancels out, so the step need not lean on it.
        heavy, light = self.clues[heavy_at], self.clues[light_at]
        safe = self.proven(heavy.cells - light.cells, mines=False)
        mines = self.proven(light.cells - heavy.cells, mines=True)
        heavy = Clue(heavy_at, heavy.cells.difference(safe), heavy.need)
        light = Clue(light_at, light.cells.difference(mines), light.need - len(mines))
        own = heavy.cells - light.cells
        if heavy.need - light.need > len(own):
            return Step(Rule.PAIR_CLASH, (heavy, light), premises=safe | mines)
        return Step(Rule.PAIR, (heavy, light), own, light.cells - heavy.cells, safe | mines)
