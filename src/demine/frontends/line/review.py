"""A review as lines of text."""

from demine.engine.grid import Cell, label
from demine.engine.measures import measures
from demine.engine.move import Action
from demine.frontends.line.drawing import BAD, BOLD, DIM, FACES, GOOD
from demine.frontends.line.page import Page
from demine.session.report import figures
from demine.solver.reasons.wording import counted, percent
from demine.solver.review import Judgement, Review, Verdict

_LEAST_SHOWN = 0.001
_CELL_WIDTH = 3
_MOST_ROWS, _MOST_COLS = 24, 30


def print_review(found: Review) -> None:
    page = Page()
    guesses = [each for each in found.judgements if each.verdict is not Verdict.PROVEN]
    page.say(found.summary, BOLD)
    if guesses or found.survival < 1:
        chance = percent(found.survival) if found.survival else "0%"
        chance = f"under {chance}" if 0 < found.survival < _LEAST_SHOWN else chance
        page.say(f"Chance of surviving the guesses taken: {chance}.")
    else:
        page.say("Chance of surviving: 100%, as no guess was taken.")
    if not found.exact:
        page.say("Some positions were too hard to solve exactly: their risks are estimates.", BAD)
    _print_measures(page, found)
    if guesses:
        page.heading("Guesses and slips")
    for guess in guesses:
        title = f"Move {guess.number + 1}, at {guess.move.ms / 1000:.1f} s: {guess.verdict}"
        page.say(title, BAD if guess.verdict.is_slip else GOOD, indent=2)
        page.say(guess.comment, indent=4)
    if deciding := _deciding(found, guesses):
        _print_board(page, deciding)
    if found.hesitations:
        page.heading("Longest hesitations")
    for pause in found.hesitations:
        page.say(f"{pause.ms / 1000:.1f} s before move {pause.number + 1}", indent=2)
        page.say(pause.pointer.brief, indent=4)


def _print_measures(page: Page, found: Review) -> None:
    layout, played = found.record.layout, found.performance
    board = measures(layout)
    verdicts = [
        f"{verdict} {found.counts[verdict]}" for verdict in Verdict if found.counts[verdict]
    ]
    print()
    parts = (counted(board.openings, "opening"), counted(board.islands, "island"))
    page.say(f"Board: {layout.grid}, {counted(layout.mines, 'mine')}, {', '.join(parts)}")
    page.say("   ".join(f"{name}: {value}" for name, value in figures(played).items()))
    page.say(f"Clicks: {played.clicks}" + (f" ({', '.join(verdicts)})" if verdicts else ""))


def _deciding(found: Review, guesses: list[Judgement]) -> Judgement | None:
    """The move that lost, or else the riskiest."""
    fatal = found.game.fatal_move
    if fatal and fatal.action is not Action.FLAG:
        return found.judgements[-1]
    return max(guesses, key=lambda guess: guess.risk, default=None)


def _print_board(page: Page, judgement: Judgement) -> None:
    if judgement.sight is None:
        return
    position, played = judgement.sight.position, judgement.move.cell
    better = judgement.better_cell
    margin = len(str(position.rows))
    cell_width = max(_CELL_WIDTH, len(str(position.cols)) + 1)
    rows = _window(played[0], position.rows, _MOST_ROWS)
    cols = _window(
        played[1], position.cols, min(_MOST_COLS, (page.width - margin - 3) // cell_width)
    )
    marks = {better: ("(", ")", GOOD), played: ("[", "]", BAD)}

    def drawn(cell: Cell) -> str:
        before, after, style = marks.get(cell, (" ", " ", ""))
        face = page.paint(*FACES[position.faces[position.grid.index(cell)]])
        padding = " " * (cell_width - _CELL_WIDTH)
        return padding + page.paint(before, style) + face + page.paint(after, style)

    key = f"[ ] played {label(played)}" + (f", ( ) better {label(better)}" if better else "")
    page.heading(f"Before move {judgement.number + 1}: {key}")
    header = " " * (margin + 1) + "".join(f"{col + 1:{cell_width}}" for col in cols)
    print(page.paint(header, DIM))
    for row in rows:
        cells = "".join(drawn((row, col)) for col in cols)
        print(page.paint(f"{row + 1:{margin}} |", DIM) + cells.rstrip())


def _window(centre: int, length: int, most: int) -> range:
    first = max(0, min(centre - most // 2, length - most))
    return range(first, min(length, first + most))
