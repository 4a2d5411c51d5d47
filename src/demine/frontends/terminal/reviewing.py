"""The review of a finished game."""

from functools import partial
from typing import TYPE_CHECKING

from demine.engine.record import Record
from demine.frontends.terminal.board import Odds, Picture
from demine.frontends.terminal.play import Message, Play, clock_text
from demine.frontends.terminal.scene import Offer
from demine.session.commands import STEPS, Command
from demine.session.study import Study, Tone

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp

_ARROWS = {"Left/Right": "←→", "Up/Down": "↑↓"}


class Reviewing(Play):
    message_lines = 5

    def __init__(self, app: "TerminalApp", record: Record, finished: Play) -> None:
        super().__init__(app)
        self.study = Study(record, app.wake)
        self._finished = finished

    @property
    def title(self) -> str:
        return self.study.title

    def update(self) -> None:
        self.study.collect()

    # Drawing

    def picture(self) -> Picture:
        study = self.study
        return Picture.of(study.game, study.cursor, study.marks, study.odds)

    def meters(self) -> tuple[str, str]:
        return self.counter_text(self.study.game), clock_text(self.study.ms // 1000)

    def message(self) -> Message:
        ink, study = self.app.ink, self.study
        styles = {
            Tone.GOOD: ink.accent,
            Tone.DOUBTFUL: ink.gold,
            Tone.BAD: ink.danger,
            Tone.PLAIN: ink.text,
            Tone.FAINT: ink.faint,
        }
        message = [(text, styles[tone]) for text, tone in study.captions]
        if study.odds and not study.is_at_end:
            message.append((Odds.of(study.odds).legend, ink.faint))
        return self.abridged(message)

    def offers(self) -> list[Offer]:
        why = [(Command.HINT, "why")] if self.study.reasons else []
        others = [(Command.ODDS, "odds"), (Command.OPEN, "play on"), *why]
        return [
            self._pair(Command.LEFT, Command.RIGHT, "step"),
            self._pair(Command.UP, Command.DOWN, "key moves"),
            *self.offer([*others, (Command.REVIEW, "back"), (Command.QUIT, "quit")]),
        ]

    def _pair(self, back: Command, forward: Command, words: str) -> Offer:
        keys = f"{self.key_for(back)}/{self.key_for(forward)}"
        act = partial(self.obey, back if self.study.is_at_end else forward)
        return self.app.ink.glyph(_ARROWS.get(keys, keys), keys), words, act

    # Input

    def key(self, name: str, typed: str) -> None:
        if name == "escape":
            self.obey(Command.REVIEW)
        elif name in ("home", "end") and not self.app.settings.command(name):
            self.study.go_to(0 if name == "home" else len(self.study.record.moves))
        else:
            super().key(name, typed)

    def obey(self, command: Command) -> None:
        app, study = self.app, self.study
        if command in STEPS:
            self.board.follow()
        if command is Command.OPEN and app.table:
            app.table.play_on(app.keeper, study.record, study.step)
            app.go_on()
        elif command is Command.HINT:
            app.read(study.title, *(text for text, _ in study.captions), *study.reasons)
        elif command is Command.BOT:
            steps = f"{self.key_for(Command.OPEN)} in the review, then {self.key_for(Command.BOT)}"
            app.read(
                "The bot", f"The bot plays only a running game. To give it one, press {steps}."
            )
        elif command is Command.REVIEW:
            app.switch_to(self._finished)
        elif command in (Command.NEW, Command.SHARE):
            app.switch_to(self._finished)
            self._finished.obey(command)
        elif not study.obey(command):
            super().obey(command)
