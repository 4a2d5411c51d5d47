"""The tutorial, without a screen. Its games have no clock and are never stored.

A front end feeds a `Tutorial` as it would a `Table`, and draws `title`, `lesson.introduction`,
`game`, `cursor`, `hint` and `text`. The boards are so small that nothing needs a thread.
"""

from typing import NamedTuple

from demine.engine.face import CLOSED, FLAG
from demine.engine.game import Game
from demine.engine.grid import Cell, label
from demine.engine.layout import Layout
from demine.engine.mouse import Button, Mouse
from demine.engine.move import Action, Move
from demine.engine.rules import CLASSIC, FLAGS, Rules
from demine.session.commands import STEPS, Command, moved
from demine.solver.hints import Hint, hint
from demine.solver.reasons import Kind, Reason, explain


class Lesson(NamedTuple):
    title: str
    introduction: str
    drawing: str
    """A word a row: `.` open, `#` closed and safe, `*` a mine, `F` a flagged mine."""
    rules: Rules = CLASSIC

    def new_game(self) -> Game:
        rows = self.drawing.split()
        layout = Layout.parse("\n".join(rows).replace("#", ".").replace("F", "*"))
        faces = bytes(
            {".": face, "F": FLAG}.get(mark, CLOSED)
            for mark, face in zip("".join(rows), layout.faces, strict=True)
        )
        return Game.midway(layout, self.rules, faces, layout.grid.cell(faces.index(0)))


LESSONS = (
    Lesson(
        "Flag a mine",
        "A number counts the mines in the eight cells around it. If it touches only that many "
        "closed cells, they are all mines. Flag every mine.",
        "#*.... **.... ...... ....*.",
        FLAGS,
    ),
    Lesson(
        "Open a safe cell",
        "Once a number has all its mines, its other neighbours are safe. Open them one by one, or "
        "open the number itself to clear them all at once: a chord.",
        "###*# F.... ..... .....",
    ),
    Lesson(
        "The 1-1 pattern",
        "When no number helps alone, compare two. A 1 at the edge has its mine in two cells. The "
        "next 1 touches both of them, so its third cell is safe.",
        "*##*##* ....... .......",
    ),
    Lesson(
        "The 1-2 pattern",
        "A 1 beside a 2 allows only one mine in the cells that they share. So the 2's third cell "
        "is a mine. That completes another number, which frees a cell.",
        "*#**#* ...... ......",
    ),
    Lesson(
        "The 1-2-1 pattern",
        "This is a 1-2 from both sides. Along a wall, a mine stands in front of each 1, and the "
        "cell in front of the 2 is safe.",
        "*#*#* ..... .....",
    ),
    Lesson(
        "Count the mines",
        "Near the end, look at the mine counter. If the numbers need all the mines that are left, "
        "every other cell is safe.",
        "##F.. #F... #*... ##...",
    ),
)


class Tutorial:
    game: Game
    cursor: Cell
    hint: Hint | None
    """The cells to highlight. Its words are in `text`."""
    text: str
    """What to say about the position or the last move."""

    def __init__(self) -> None:
        self.mouse = Mouse()
        self._begin(0)

    def _begin(self, index: int) -> None:
        self.index = index
        self.lesson = LESSONS[index]
        self.game = self.lesson.new_game()
        self.cursor = self.game.grid.centre
        self.mouse.cancel()
        self._show_the_way()
        verb = "flag" if self.game.rules.flags_can_win else "open"
        self.text += f" Move there and {verb} it."
        reason = self.hint and self.hint.reason
        self.first_task = f"Move to {label(reason.cell)} and {verb} it." if reason else ""
        """The instruction without its reason, for a small screen, until a move is tried."""

    @property
    def title(self) -> str:
        return f"Lesson {self.index + 1} of {len(LESSONS)}: {self.lesson.title}"

    @property
    def is_done(self) -> bool:
        """Whether this lesson's board is cleared."""
        return self.game.is_over

    @property
    def is_last(self) -> bool:
        return self.index == len(LESSONS) - 1

    def next(self) -> bool:
        """Goes to the next lesson, done or not. False if there is none."""
        if self.is_last:
            return False
        self._begin(self.index + 1)
        return True

    # Input

    def press(self, button: Button, shift: bool = False) -> None:
        """Set `mouse.cell` first."""
        if click := self.mouse.press(button, self.game, shift):
            self.play(*click)

    def release(self, button: Button) -> None:
        if click := self.mouse.release(button, self.game):
            self.play(*click)

    def obey(self, command: Command) -> bool:
        """False for a command that is the front end's business. Undo starts the lesson again."""
        if command in STEPS:
            self.cursor = moved(self.cursor, command, self.game.grid)
        elif command is Command.OPEN:
            self.play(self.game.click_action(self.cursor), self.cursor)
        elif command in (Command.FLAG, Command.CHORD):
            self.play(Action(command), self.cursor)
        elif command is Command.HINT:
            self._show_the_way()
        elif command is Command.UNDO:
            self._begin(self.index)
        else:
            return False
        return True

    def play(self, action: Action, cell: Cell) -> None:
        """Makes the move only if it is proven. Otherwise `text` says why not."""
        if self.is_done:
            return
        self.cursor, self.first_task = cell, ""
        if objection := self.game.objection(action, cell):
            self.text = objection
        elif action is Action.CHORD or self.game.face(cell) == FLAG:
            # Only proven mines get a flag, so a chord is always safe.
            self._accept(action, cell, "")
        elif (reason := explain(self.game.position, cell)) is None:
            self._show_the_way(f"That would be a guess: {label(cell)} could go either way. ")
        elif reason.is_mine == (action is Action.FLAG):
            self._accept(action, cell, f"Right. {reason.brief} ")
        else:
            self._show(reason, "Careful, that is a mine. " if reason.is_mine else "No mine there. ")

    def _accept(self, action: Action, cell: Cell, praise: str) -> None:
        self.game.play(Move(action, cell))
        self.hint = None
        if not self.is_done:
            self.text = f"{praise}Find the next one, or ask for a hint."
        elif self.is_last:
            self.text = "Well done: that was the last lesson. You are ready for a real board."
        else:
            self.text = "Well done: this board is finished."

    # Reasons

    def _show_the_way(self, preface: str = "") -> None:
        if self.is_done:
            return
        reason = self._evident_mine() if self.game.rules.flags_can_win else None
        if reason:
            self._show(reason, preface)
        else:
            self.hint = hint(self.game.position, self.cursor)
            self.text = preface + self.hint.brief

    def _evident_mine(self) -> Reason | None:
        position = self.game.position
        closed = (cell for cell in self.game.grid if self.game.face(cell) == CLOSED)
        reasons = filter(None, (explain(position, cell) for cell in closed))
        evident = [each for each in reasons if each.is_mine and each.kind is Kind.ONE_NUMBER]
        return min(evident, key=lambda each: len(each.steps), default=None)

    def _show(self, reason: Reason, preface: str) -> None:
        # A hint's own cell is drawn as safe, so a mine goes among its mines.
        cell, mines = (None, (reason.cell,)) if reason.is_mine else (reason.cell, ())
        self.text = preface + reason.brief
        self.hint = Hint(
            cell=cell,
            reason=reason,
            risk=0.0,
            text=reason.text,
            brief=reason.brief,
            numbers=reason.focus,
            involved=reason.involved,
            mines=tuple(sorted({*mines, *reason.mines})),
        )
