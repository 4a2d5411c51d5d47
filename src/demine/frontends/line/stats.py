"""A player's progress as lines of text."""

from collections.abc import Callable
from datetime import date

from demine.frontends.line.chart import chart
from demine.frontends.line.drawing import BOLD, DIM
from demine.frontends.line.page import Page
from demine.session.progress import FORM_GAMES, BoardProgress, Progress
from demine.solver.reasons.wording import counted

_CHARTED_BOARDS = 3
_PATTERNS = 5
_CHART_WIDTH = 72


def print_progress(found: Progress) -> None:
    page = Page()
    _print_totals(page, found)
    for board in found.boards[:_CHARTED_BOARDS]:
        _print_charts(page, board)
    if len(found.boards) > _CHARTED_BOARDS:
        print()
        page.say("The most played boards are charted: --game and --preset choose others.", DIM)
    if not found.reviewed_games:
        return
    page.heading(f"Missed most, in the last {counted(found.reviewed_games, 'finished game')}")
    for pattern in found.missed[:_PATTERNS]:
        page.say(f"{pattern.name}: {counted(pattern.count, 'time')}", indent=2)
        page.say(f"In game {pattern.game_id}: {pattern.example}", DIM, indent=4)
    if not found.missed:
        page.say("No deduction was missed.", indent=2)


def _print_totals(page: Page, found: Progress) -> None:
    rows = [("Game", "Board", "Games", "Won", "Lost", "Win rate", "Best")]
    for board in found.boards:
        games, wins, losses = (f"{count:,}" for count in (board.games, board.wins, board.losses))
        best = "-" if board.best_seconds is None else f"{board.best_seconds:.3f} s"
        rows.append((board.mode, board.board, games, wins, losses, f"{board.win_rate:.1%}", best))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, "<<>>>>>", widths, strict=True)
        line = "  ".join(f"{text:{side}{width}}" for text, side, width in cells)
        print(page.paint(line, BOLD if row is rows[0] else ""))


def _print_charts(page: Page, board: BoardProgress) -> None:
    def draw(
        title: str, noun: str, points: list[tuple[float, float]], name: Callable[[float], str]
    ) -> None:
        if len(points) < 2:
            return
        days = dict.fromkeys(str(date.fromtimestamp(points[at][0])) for at in (0, -1))
        page.say(f"{title}: {counted(len(points), noun)}, {' to '.join(days)}", indent=2)
        values, width = [value for _, value in points], min(page.width, _CHART_WIDTH)
        print(*chart(values, name, width, page.is_unicode), sep="\n")

    if board.games < 2:
        return
    page.heading(f"{board.mode.capitalize()}, {board.board}")
    form = [(point.played_at, point.win_rate) for point in board.form]
    draw(f"Win rate, {FORM_GAMES} games at a time", "game", form, "{:.0%}".format)
    times = [(win.played_at, win.seconds) for win in board.times]
    draw("Time", "ranked win", times, "{:.1f} s".format)
    rates = [(win.played_at, win.bbbv_per_second) for win in board.times if win.bbbv_per_second]
    draw("3BV/s", "ranked win", rates, "{:.2f}".format)
