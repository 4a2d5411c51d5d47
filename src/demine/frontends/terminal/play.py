"""The frame round every game: status above the board, and a message below."""

from collections.abc import Iterable
from textwrap import shorten
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style

from demine.engine.face import CLOSED
from demine.engine.game import Game
from demine.engine.grid import Cell, label
from demine.engine.size import Size
from demine.frontends.terminal.board import BoardView, Picture
from demine.frontends.terminal.canvas import Line
from demine.frontends.terminal.scene import Offer, Scene, length, prose_width, wrap
from demine.session.commands import STEPS, Command

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp

LEAVING = ((Command.MENU, "menu"), (Command.QUIT, "quit"))
PLAYING = (
    (Command.OPEN, "open"),
    (Command.FLAG, "flag"),
    (Command.HINT, "hint"),
    (Command.ODDS, "odds"),
    (Command.UNDO, "undo"),
    (Command.HELP, "help"),
    (Command.NEW, "new"),
    (Command.PAUSE, "pause"),
    *LEAVING,
)

Message = list[tuple[str, Style]]
"""Paragraphs."""

_CELLS_A_NOTCH = 3


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class Play(Scene):
    vital_offers = 2
    message_lines = 3
    """Kept free below the board, so that it never moves for a message."""

    def __init__(self, app: "TerminalApp") -> None:
        super().__init__(app)
        self.board = BoardView()
        self._room = self.message_lines, 80

    # What a game supplies

    @property
    def title(self) -> str:
        return ""

    @property
    def is_paused(self) -> bool:
        return False

    def picture(self) -> Picture:
        raise NotImplementedError

    def meters(self) -> tuple[str, str]:
        """Left and right of the title."""
        return "", ""

    def message(self) -> Message:
        return []

    def pause(self) -> None:
        """Stops the clock and saves."""

    def resume(self) -> None:
        """Undoes `pause`."""

    def update(self) -> float | None:
        """Catches up with the clock and the background. Returns the seconds until it must again."""
        return None

    # Drawing

    def moving_keys(self) -> str:
        keys = [self.key_for(command) for command in STEPS]
        return "the arrows" if keys == ["Up", "Down", "Left", "Right"] else " ".join(keys)

    def offer_with_moving(self, meanings: Iterable[tuple[Command, str]]) -> list[Offer]:
        """The keys that move come after the vital ones."""
        order = Command.LEFT, Command.DOWN, Command.UP, Command.RIGHT
        bound = [self.app.settings.keys[command] for command in order]
        letters = "".join(next((key for key in keys if len(key) == 1), "") for keys in bound)
        keys = letters if len(letters) == len(order) else self.moving_keys().removeprefix("the ")
        if all(command in keys for command, keys in zip(order, bound, strict=True)):
            keys = self.app.ink.glyph("←↓↑→", keys)
        offers = self.offer(meanings)
        offers.insert(self.vital_offers, (keys, "move", None))
        return offers

    def counter_text(self, game: Game) -> str:
        return f"{self.app.ink.glyph('⚑', 'Mines')} {game.counter}"

    def fits(self, *paragraphs: str) -> bool:
        lines, width = self._room
        return sum(len(self.prose(text, self.app.ink.text, width)) for text in paragraphs) <= lines

    def abridged(self, message: Message) -> Message:
        """What does not fit gives way to the key that shows it all, which is the hint's."""
        if self.fits(*(text for text, _ in message)):
            return message
        room, width = self._room
        lines = [
            (part, style) for text, style in message for part in wrap(text, prose_width(width))
        ]
        more = f"... {self.key_for(Command.HINT)} for more"
        *kept, (last, style) = lines[: max(1, room)]
        last = shorten(last, max(1, prose_width(width) - len(more)), placeholder="")
        return [*kept, (last.rstrip(".") + more, style)]

    def body(self, width: int, height: int) -> list[Line]:
        ink, picture = self.app.ink, self.picture()
        reserved = min(self.message_lines, max(0, height - 4) // 2)
        tall = self.board.fit(ink, picture.grid, width, height - 1 - reserved)
        spare = max(0, height - 1 - tall - reserved)
        above, below = int(spare >= 2), int(spare >= 1)
        lines: list[Line] = [[]] * ((spare - above - below) // 2)
        lines += [self._status(width, picture.cursor), *[[]] * above]
        board = self.board.lines(ink, picture, width, len(lines))
        lines += self._cover(width, len(lines), tall) if self.is_paused else board
        lines += [[]] * below
        self._room = height - len(lines), width
        for text, style in self.message():
            lines += self.prose(text, style, width)
        if self.app.warning:
            warning = self.prose(self.app.warning, ink.danger, width)
            lines = lines[: max(0, height - len(warning))] + warning
        return lines

    def _status(self, width: int, cursor: Cell | None) -> Line:
        ink, (left, right) = self.app.ink, self.meters()
        place = f"at {label(cursor)}" if cursor and not self.is_paused else ""
        first = [Segment(f"{left:<13}", ink.danger)]
        last = [Segment(f"{place:>10}", ink.faint), Segment(right and f"{right:>7}", ink.accent)]
        title = [Segment(self.title, ink.strong)]
        span = min(
            width - 2, max(self.board.width, length(title) + 2 * max(map(length, (first, last))))
        )
        gap = span - length(first + title + last)
        if gap < 0:
            short = [Segment(f"{left}  ", ink.danger), Segment(f"{right}  ", ink.accent)]
            return self.centred([*short, Segment(place, ink.faint)], width)
        before = min(gap, max(0, (span - length(title)) // 2 - length(first)))
        spaces = [[Segment(" " * count, ink.text)] for count in (before, gap - before)]
        return self.centred(first + spaces[0] + title + spaces[1] + last, width)

    def _cover(self, width: int, top: int, height: int) -> list[Line]:
        ink = self.app.ink
        words = self.prose("Paused", ink.accent, width)
        words += self.prose(f"Press {self.key_for(Command.PAUSE)} to go on", ink.faint, width)
        for y in range(top, top + height):
            self.spot(y, range(width), self.resume)
        blank: list[Line] = [[]] * height
        return (blank[: (height - 1) // 2] + words + blank)[:height]

    def wheel(self, down: int, across: int) -> None:
        self.board.scroll(_CELLS_A_NOTCH * down, _CELLS_A_NOTCH * across)


class Opening(Play):
    """The first frame: a closed board, while the store loads."""

    def __init__(self, app: "TerminalApp", size: Size) -> None:
        super().__init__(app)
        self._size = size

    def picture(self) -> Picture:
        grid = self._size.grid
        return Picture(grid, bytes([CLOSED]) * grid.area, {}, grid.centre)

    def offers(self) -> list[Offer]:
        return self.offer_with_moving(PLAYING)
