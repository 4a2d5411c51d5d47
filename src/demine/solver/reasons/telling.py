"""From a proof to a `Reason`: what to say at each length, and what to highlight."""

from collections.abc import Iterable

from demine.engine.face import FLAG
from demine.engine.grid import Cell
from demine.engine.position import Position
from demine.solver.grades import Grade
from demine.solver.reasons.clues import cells_of, read_clue
from demine.solver.reasons.finding import grade_of, rank, tighten
from demine.solver.reasons.patterns import pattern_of
from demine.solver.reasons.reason import Kind, Reason
from demine.solver.reasons.step import Proof, Rule, Step, unfold
from demine.solver.reasons.wording import Wording

_KINDS = {Grade.EASY: Kind.ONE_NUMBER, Grade.MEDIUM: Kind.PAIR, Grade.HARD: Kind.CHAIN}
_MOST_STEPS_ON_A_LINE = 3


def news(position: Position, cell: int, last: Step) -> Proof:
    """The steps that a player has still to take: a flag on a proven mine is one taken."""
    faces = position.faces
    return unfold(last, [cell], lambda each, step: faces[each] == FLAG and each in step.mines)


def tell(position: Position, cell: int, last: Step, as_found: bool = False) -> Reason:
    """Words the proof that ends in `last`, or unless `as_found`, one with fewer numbers."""
    tight, numbers = tighten(position, cell, last)
    if not as_found and len(news(position, cell, tight)) <= len(news(position, cell, last)):
        last = tight
    proof = unfold(last, [cell])
    wording = Wording(position)
    sentences = {step: wording.full(step, cells) for step, cells in proof.items()}
    hardest = _hardest(proof)
    brief, told = brief_of(wording, news(position, cell, last), last)

    focus = {clue.at for step in told for clue in step.clues}
    for step in told:
        if step.rule is Rule.PAIR:
            focus.update(pattern_of(position, step).numbers)
    beside = cells_of(read_clue(position, at) for at in focus) - {cell}
    mines = {each for step in proof for each in step.mines} - {cell}
    if last.left is None:
        mines &= beside

    def cells(indices: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(map(position.grid.cell, sorted(indices)))

    return Reason(
        cell=position.grid.cell(cell),
        is_mine=cell in last.mines,
        kind=Kind.MINE_COUNT if last.left is not None else _KINDS[grade_of(hardest)],
        pattern=pattern_of(position, hardest).name if hardest.rule is Rule.PAIR else None,
        grade=grade_of(hardest),
        numbers=cells(numbers),
        uses_total=last.left is not None,
        focus=cells(focus),
        involved=cells(beside - mines),
        mines=cells(mines),
        steps=tuple(sentence for step in proof for sentence in sentences[step]),
        text=_line(wording, proof, sentences, hardest),
        brief=brief,
    )


def _hardest(proof: Proof) -> Step:
    """The latest of the hardest steps."""
    return max(reversed(proof), key=rank)


def _line(wording: Wording, proof: Proof, sentences: dict[Step, list[str]], hardest: Step) -> str:
    steps = list(proof)
    # The hardest step and what follows from it are the point; the rest is groundwork.
    point = {hardest}
    for step in steps:
        if not point.isdisjoint(step.premises.values()):
            point.add(step)
    groundwork = [step for step in steps if step not in point]
    if len(steps) <= _MOST_STEPS_ON_A_LINE or len(groundwork) < _MOST_STEPS_ON_A_LINE:
        return " ".join(sentence for step in steps for sentence in sentences[step])
    summary = wording.summary([(step, proof[step]) for step in groundwork])
    return " ".join(
        [summary, *(each for step in steps if step in point for each in sentences[step])]
    )


def brief_of(wording: Wording, proof: Proof, last: Step) -> tuple[str, list[Step]]:
    """One sentence or two, and the steps behind them."""
    ending = wording.short(last, proof[last])
    hardest = _hardest(proof)
    if hardest is not last:
        opening = wording.short(hardest, proof[hardest])
        if last.rule is Rule.PAIR or hardest not in last.premises.values():
            ending = wording.onward(last, proof[last])
        return f"{opening} {ending}", [hardest, last]
    if len(proof) == 2 and grade_of(last) is Grade.EASY:
        first = next(iter(proof))
        return f"{wording.short(first, proof[first])} {ending}", [first, last]
    return ending, [last]
