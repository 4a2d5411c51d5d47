"""The tutorial."""

from typing import TYPE_CHECKING

from demine.engine.mouse import Button
from demine.frontends.terminal.board import Picture
from demine.frontends.terminal.play import LEAVING, Message, Play
from demine.frontends.terminal.scene import Offer
from demine.session.commands import Command
from demine.session.marks import Mark, hint_marks
from demine.session.tutorial import Tutorial

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp


class Learning(Play):
    message_lines = 7

    def __init__(self, app: "TerminalApp") -> None:
        super().__init__(app)
        self.tutorial = Tutorial()
        self._refuses_bot = False
        app.is_newcomer = False

    @property
    def title(self) -> str:
        return self.tutorial.title

    def picture(self) -> Picture:
        tutorial = self.tutorial
        pressed = dict.fromkeys(tutorial.mouse.pressed_cells(tutorial.game), Mark.PRESSED)
        return Picture.of(tutorial.game, tutorial.cursor, hint_marks(tutorial.hint) | pressed)

    def meters(self) -> tuple[str, str]:
        return self.counter_text(self.tutorial.game), ""

    def message(self) -> Message:
        ink, tutorial = self.app.ink, self.tutorial
        if self._refuses_bot:
            leaving = f"Press {self.key_for(Command.TUTORIAL)} to leave the tutorial."
            return [(f"The bot does not play lessons. {leaving}", ink.gold)]
        if tutorial.is_done:
            onward = f"Press {self.key_for(Command.OPEN)} to go on."
            return self.abridged([(tutorial.text, ink.accent), (onward, ink.faint)])
        instruction = tutorial.text, ink.gold
        if self.fits(tutorial.lesson.introduction, "", tutorial.text):
            return [(tutorial.lesson.introduction, ink.text), ("", ink.text), instruction]
        if tutorial.first_task and not self.fits(tutorial.text, ""):
            return self.abridged([(tutorial.first_task, ink.gold), (tutorial.text, ink.text)])
        return self.abridged([instruction, (tutorial.lesson.introduction, ink.text)])

    def offers(self) -> list[Offer]:
        if self.tutorial.is_done:
            onward = "play" if self.tutorial.is_last else "next lesson"
            return self.offer([(Command.OPEN, onward), (Command.UNDO, "again"), *LEAVING])
        moves = [(Command.OPEN, "open"), (Command.FLAG, "flag"), (Command.HINT, "hint")]
        others = [(Command.NEW, "skip"), (Command.TUTORIAL, "leave"), *LEAVING]
        return self.offer_with_moving(moves + others)

    def obey(self, command: Command) -> None:
        tutorial = self.tutorial
        self._refuses_bot = command is Command.BOT
        if command is Command.NEW or (command is Command.OPEN and tutorial.is_done):
            if not tutorial.next():
                self._leave()
        elif command is Command.TUTORIAL:
            self._leave()
        elif command is Command.HINT:
            tutorial.obey(command)
            if not self.fits(tutorial.lesson.introduction, tutorial.text):
                self.app.read(tutorial.title, tutorial.lesson.introduction, tutorial.text)
        elif not tutorial.obey(command):
            super().obey(command)

    def _leave(self) -> None:
        if self.app.table and self.app.table.game.is_over:
            self.app.table.restart()
        self.app.go_on()

    def point(self, x: int, y: int) -> None:
        super().point(x, y)
        self.tutorial.mouse.cell = self.board.cell_at(x, y)

    def press(self, button: Button, shift: bool) -> None:
        self._refuses_bot = False
        super().press(button, shift)
        self.tutorial.press(button, shift)

    def release(self, button: Button) -> None:
        self.tutorial.release(button)
        super().release(button)

    def let_go(self) -> None:
        super().let_go()
        self.tutorial.mouse.cancel()
