"""Steps as a teacher would say them."""

from collections.abc import Collection, Iterable, Sequence

from demine.engine.grid import label
from demine.engine.position import Position
from demine.solver.reasons.clues import Clue, cells_of
from demine.solver.reasons.patterns import pattern_of
from demine.solver.reasons.step import Rule, Step, unfold

_MOST_LISTED = 5


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'' if amount == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def percent(risk: float) -> str:
    """Never rounded to a certainty."""
    if risk < 0.01:
        return f"{max(risk, 0.001):.1%}"
    return f"{min(risk, 0.99):.0%}"


def a_risk(risk: float) -> str:
    share = percent(risk)
    return f"{'an' if share.startswith(('8', '11%', '18%')) else 'a'} {share} risk"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _mines_are(amount: int) -> str:
    return "1 mine is" if amount == 1 else f"{amount} mines are"


class Wording:
    def __init__(self, position: Position) -> None:
        self._position = position

    def full(self, step: Step, cells: Collection[int]) -> list[str]:
        """The sentences that prove `cells`, which `step` concludes."""
        if step.rule is Rule.PAIR:
            return [_sentence(f"{self._pattern(step)}: {self._pair(step, cells)}")]
        if step.clash:
            return self._trial(step, step.clash, cells)
        if step.left is not None:
            return [f"Use the mine count: {self._count(step, step.left, cells)}."]
        if step.rule is Rule.EVERY_LAYOUT:
            numbers, verdict = self._numbers(step.clues), self._verdict(step, cells)
            return [f"Try every way to place the mines around {numbers}: in each, {verdict}."]
        return [_sentence(self._single(step, cells))]

    def short(self, step: Step, cells: Collection[int]) -> str:
        """One sentence that shows where to look."""
        verdict = self._verdict(step, cells)
        if step.rule is Rule.PAIR:
            return _sentence(
                f"{self._pattern(step)}: {self._short_pair(step, cells)}, so {verdict}"
            )
        if step.left is not None:
            found = self._position.mines - step.left
            aside = f" ({found} found)" if found and step.left else ""
            return f"By the mine count{aside}, {self._short_count(step, step.left)}, so {verdict}."
        if step.clash:
            is_over = step.clash.rule in (Rule.TOO_MANY, Rule.FLOODED)
            fate = "have too many" if is_over else "fall short"
            result = f"{self._number(step.clash.clues[0])} would {fate}"
            chain = f"Follow a chain of {len(step.clues)} numbers"
            return f"{chain}: {self._opposite(step)}, {result}, so {verdict}."
        if step.rule is Rule.EVERY_LAYOUT:
            return f"In every layout that {self._numbers(step.clues, most=3)} allow, {verdict}."
        return _sentence(self._single(step, cells, most=2))

    def onward(self, step: Step, cells: Collection[int]) -> str:
        """The end of a proof whose middle is left out."""
        return f"It follows that {self._verdict(step, cells)}."

    def summary(self, steps: Sequence[tuple[Step, Collection[int]]]) -> str:
        """Many plain steps as one."""
        mines = [cell for step, cells in steps for cell in cells if cell in step.mines]
        safe = [cell for step, cells in steps for cell in cells if cell in step.safe]
        found = []
        for cells, noun in ((mines, "mine"), (safe, "safe cell")):
            if cells:
                where = f" ({self._cells(cells)})" if len(cells) <= _MOST_LISTED else ""
                found.append(counted(len(cells), noun) + where)
        has_pairs = any(step.rule is Rule.PAIR for step, _ in steps)
        manner = "singly and in pairs" if has_pairs else "one at a time"
        return f"First, numbers read {manner} prove {listed(found)}."

    def _cells(self, cells: Iterable[int]) -> str:
        return listed([label(self._position.grid.cell(cell)) for cell in sorted(cells)])

    # One number

    def _single(self, step: Step, cells: Collection[int], most: int = _MOST_LISTED) -> str:
        clue = step.clues[0]
        number, verdict = self._number(clue), self._verdict(step, cells)
        shown = self._position.faces[clue.at]
        if step.rule is Rule.NO_SPARE:
            if step.premises or clue.need != shown:
                room = counted(shown, "place")
                mines = "mine" if shown == 1 else f"{shown} mines"
                return f"{number} has only {room} left for its {mines}, so {verdict}"
            room = counted(shown, "closed cell")
            if len(cells) < shown:
                room += " and needs both" if shown == 2 else " and needs them all"
            return f"{number} touches only {room}, so {verdict}"
        if not shown:
            return f"{number} touches no mine, so {verdict}"
        is_listed = clue.need == shown <= most
        where = f" at {self._cells(step.premises)}" if is_listed else ""
        return f"{number} already has {self._its_mines(shown)}{where}, so {verdict}"

    @staticmethod
    def _its_mines(amount: int) -> str:
        return {1: "its mine", 2: "both its mines"}.get(amount, f"all {amount} of its mines")

    # Two numbers

    def _pattern(self, step: Step) -> str:
        pattern = pattern_of(self._position, step)
        return f"{pattern.name} pattern{' (known mines taken off)' if pattern.is_reduced else ''}"

    def _pair(self, step: Step, cells: Collection[int]) -> str:
        heavy, light = step.clues
        verdict, own = self._verdict(step, cells), heavy.cells - light.cells
        if step.safe.isdisjoint(cells):
            rest = "its one other cell" if len(own) == 1 else f"its {len(own)} other cells"
            return f"{self._limit(step)}, which therefore needs {rest}, so {verdict}"
        shared = f"{counted(light.need, 'mine')} in {self._shared(step, light)}"
        fills = f"That completes {self._number(light)}"
        if own:
            spare = f"can put only {counted(len(own), 'mine')} elsewhere"
            return f"{self._needy(heavy)} {spare}, so it has {shared}. {fills}, so {verdict}"
        return f"{self._needy(heavy)} must have {shared}. {fills}, so {verdict}"

    def _short_pair(self, step: Step, cells: Collection[int]) -> str:
        heavy, light = step.clues
        if step.safe.isdisjoint(cells):
            return f"{self._number(heavy)} needs more than {self._number(light)} can share"
        return f"{self._number(light)} gets all it needs in cells shared with {self._number(heavy)}"

    def _limit(self, step: Step) -> str:
        heavy, light = step.clues
        allowed = f"only {counted(light.need, 'mine')}" if light.need else "no mine"
        return f"{self._needy(light)} allows {allowed} in {self._shared(step, heavy)}"

    def _shared(self, step: Step, other: Clue) -> str:
        shared = len(step.clues[0].cells & step.clues[1].cells)
        cells = "cell" if shared == 1 else f"{shared} cells"
        return f"the {cells} it shares with {self._needy(other)}"

    def _needy(self, clue: Clue) -> str:
        """A number, and what it still needs if that differs."""
        is_reduced = clue.need != self._position.faces[clue.at]
        return self._number(clue) + (f" ({counted(clue.need, 'mine')} to go)" if is_reduced else "")

    # Chains

    def _trial(self, step: Step, clash: Step, cells: Collection[int]) -> list[str]:
        opposite = "safe" if step.mines else "a mine"
        sentences = [f"Suppose {self._cells(cells)} were {opposite}."]
        if step.left is not None:
            sentences.insert(0, f"Use the mine count: {_mines_are(step.left)} left.")
        then = "Then "
        for link, used in unfold(clash).items():
            if link is not clash and link.rule is not Rule.SUPPOSED:
                say = self._pair if link.rule is Rule.PAIR else self._single
                sentences.append(_sentence(then + say(link, used)))
                then = ""
        sentences.append(f"{'Then' if then else 'But then'} {self._clash(clash)}.")
        return [*sentences, f"That cannot be, so {self._verdict(step, cells)}."]

    def _clash(self, clash: Step) -> str:
        if clash.left is not None:
            return self._miscount(clash, clash.left)
        first = clash.clues[0]
        if clash.rule is Rule.PAIR_CLASH:
            return f"{self._limit(clash)}, which would fall short"
        if clash.rule in (Rule.STARVED, Rule.FLOODED):
            return self._squeeze(clash)
        shown = self._position.faces[first.at]
        if clash.rule is Rule.TOO_MANY:
            mines = shown - first.need + len(clash.premises)
            return f"{self._number(first)} would touch {counted(mines, 'mine')}"
        room = shown - first.need + len(first.cells) - len(clash.premises)
        fits = f"room for only {counted(room, 'mine')}" if room else "no room for a mine"
        return f"{self._number(first)} would have {fits}"

    def _squeeze(self, clash: Step) -> str:
        hub, *others = clash.clues
        is_starved = clash.rule is Rule.STARVED
        shares = [
            (clue.need - (0 if is_starved else len(clue.cells - hub.cells)), self._needy(clue))
            for clue in others
        ]
        parts = [f"{amount} shared with {number}" for amount, number in shares]
        amount = sum(amount for amount, _ in shares)
        if is_starved and (own := len(hub.cells - cells_of(others))):
            parts.append(f"{own} elsewhere")
            amount += own
        gets = "could get at most" if is_starved else "would get at least"
        return f"{self._needy(hub)} {gets} {counted(amount, 'mine')}: {listed(parts)}"

    def _opposite(self, step: Step) -> str:
        return f"with {'no' if step.mines else 'a'} mine at {self._cells(step.mines | step.safe)}"

    # The mine count

    def _miscount(self, clash: Step, left: int) -> str:
        placed = clash.given(mines=True)
        is_over = clash.rule is Rule.OVER_TOTAL
        clues, others = (clash.clues, 0) if is_over else (clash.clues[:-1], clash.clues[-1].need)
        held = sum(clue.need for clue in clues)
        parts = [f"{len(placed)} placed so far"] if placed else []
        parts += [f"{held} more for {self._numbers(clues)}"] if clues else []
        parts += [f"{others} in the other closed cells"] if others else []
        amount = counted(len(placed) + held + others, "mine")
        how = f" ({listed(parts)})" if len(parts) > 1 or clues else ""
        return f"there would be {'at least' if is_over else 'at most'} {amount}{how}, not {left}"

    def _count(self, step: Step, left: int, cells: Collection[int]) -> str:
        verdict = self._verdict(step, cells)
        if not step.clues:
            return f"{self._short_count(step, left)}, so {verdict}"
        numbers, held = self._numbers(step.clues), sum(clue.need for clue in step.clues)
        start = f"{_mines_are(left)} left"
        if step.rule is Rule.ALL_COUNTED:
            needs = "needs" if len(step.clues) == 1 else "share no unknown cell and need"
            return f"{start}, and {numbers} {needs} {self._them(left)}, so {verdict}"
        if step.rule is Rule.ALL_NEEDED:
            rest = f"every other unknown cell must take one: {verdict}"
            return f"{start}, and only {held} can lie beside {numbers}, so {rest}"
        return f"{start}. Try every way to fit exactly {left} to {numbers}: in each, {verdict}"

    def _short_count(self, step: Step, left: int) -> str:
        if not left:
            return "every mine is found" if self._position.mines else "the board has no mines"
        if step.rule is Rule.ALL_NEEDED:
            where = "that the numbers leave over" if step.clues else "that is unknown"
            return f"{_mines_are(left)} left, one for each cell {where}"
        if step.rule is Rule.ALL_COUNTED:
            needs = f"{self._numbers(step.clues, most=2)} need{'s' * (len(step.clues) == 1)}"
            return f"{_mines_are(left)} left and {needs} {self._them(left)}"
        if step.clash and step.clash.left is not None:
            amount = "too many" if step.clash.rule is Rule.OVER_TOTAL else "too few"
            opposite = self._opposite(step)
            return f"{_mines_are(left)} left; {opposite} there would be {amount}"
        return f"{_mines_are(left)} left; {self._opposite(step)} they cannot fit"

    @staticmethod
    def _them(amount: int) -> str:
        return {1: "it", 2: "both"}.get(amount, f"all {amount}")

    # Parts

    def _number(self, clue: Clue) -> str:
        shown = self._position.faces[clue.at]
        return f"the {shown or 'blank'} at {self._cells([clue.at])}"

    def _numbers(self, clues: Sequence[Clue], most: int = _MOST_LISTED) -> str:
        if len(clues) > most:
            return f"{self._number(clues[0])} and {len(clues) - 1} other numbers"
        return listed([self._number(clue) for clue in clues])

    def _verdict(self, step: Step, cells: Collection[int]) -> str:
        parts = []
        if mines := step.mines.intersection(cells):
            parts.append(f"{self._cells(mines)} {'is a mine' if len(mines) == 1 else 'are mines'}")
        if safe := step.safe.intersection(cells):
            parts.append(f"{self._cells(safe)} {'is' if len(safe) == 1 else 'are'} safe")
        return " and ".join(parts)
