"""The treasure hunt."""

from math import ceil
from typing import TYPE_CHECKING

from demine.engine.face import CLOSED, HIT
from demine.engine.grid import Cell
from demine.engine.mouse import Button
from demine.engine.treasure import Ending, Kind
from demine.frontends.terminal.board import Picture
from demine.frontends.terminal.play import LEAVING, Message, Play, clock_text
from demine.frontends.terminal.scene import Offer
from demine.frontends.terminal.tiles import Look
from demine.session.commands import STEPS, Command, moved
from demine.session.marks import Mark
from demine.session.treasure import ENDINGS, GOAL, LEGEND, Expedition, finding, podium, score_text

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp

_TINTS = {Kind.TIME: 1, Kind.TREASURE: 2, Kind.BOMB: HIT, Kind.HALVE: 4, Kind.DOUBLE: 5}
"""The face whose colours each kind of tile borrows."""
_ABSENT = {
    Command.FLAG: "flags",
    Command.CHORD: "chords",
    Command.HINT: "hints",
    Command.BEST_SQUARE: "hints",
    Command.ODDS: "odds",
    Command.BOT: "bot",
    Command.UNDO: "undo",
    Command.SHARE: "share code",
    Command.REVIEW: "review",
}


class Hunting(Play):
    def __init__(self, app: "TerminalApp", expedition: Expedition) -> None:
        super().__init__(app)
        self.expedition = expedition
        hunt = self._hunt = expedition.hunt
        self._cursor = hunt.moves[-1].cell if hunt.moves else hunt.grid.centre
        self._under_pointer: Cell | None = None
        self._is_digging = False
        self._news = GOAL
        self._refusal = ""
        self._podium: list[str] = []

    @property
    def title(self) -> str:
        return f"Treasure hunt: {self.expedition.name}"

    @property
    def is_paused(self) -> bool:
        return not (self._hunt.ending or self.expedition.clock.is_running)

    def pause(self) -> None:
        if not self.is_paused:
            self.expedition.pause()

    def resume(self) -> None:
        self.expedition.resume()

    def update(self) -> float | None:
        expedition = self.expedition
        if not expedition.seconds_left:
            expedition.run_out()
        if self._hunt.ending and not self._podium:
            self._podium = podium(self.app.keeper, expedition.clues)
        return (expedition.seconds_left % 1 or 1) if expedition.clock.is_running else None

    # Drawing

    def picture(self) -> Picture:
        hunt, looks = self._hunt, {}
        if self._is_digging and self._under_pointer and not hunt.ending:
            looks[self._under_pointer] = Look(CLOSED, Mark.PRESSED)
        for move in hunt.moves:
            kind = hunt.tiles[hunt.grid.index(move.cell)].kind
            clue = hunt.clue(move.cell) if self.expedition.clues else ""
            looks[move.cell] = Look(_TINTS[kind], text=f"{clue}{kind}")
        return Picture(hunt.grid, bytes([CLOSED]) * hunt.grid.area, looks, self._cursor)

    def meters(self) -> tuple[str, str]:
        left = clock_text(ceil(self.expedition.seconds_left))
        return f"Score {score_text(self._hunt.score)}", left

    def message(self) -> Message:
        ink, ending = self.app.ink, self._hunt.ending
        if ending:
            verdict = ENDINGS[ending], ink.accent if ending is Ending.CLEARED else ink.danger
            return [verdict, ("    ".join(self._podium), ink.text), (self._refusal, ink.gold)]
        legend = [f"{kind} {effect}" for kind, effect in LEGEND.items()]
        halves = ("   ".join(half) for half in (legend[:2], legend[2:]))
        news = (self._refusal, ink.gold) if self._refusal else (self._news, ink.text)
        return [news, *((half, ink.faint) for half in halves)]

    def offers(self) -> list[Offer]:
        pause = (Command.PAUSE, "go on" if self.is_paused else "pause")
        digging = [] if self._hunt.ending else [(Command.OPEN, "dig"), pause]
        offer = self.offer if self._hunt.ending else self.offer_with_moving
        return offer([*digging, (Command.NEW, "new hunt"), *LEAVING])

    # Input

    def obey(self, command: Command) -> None:
        self._refusal = f"A treasure hunt has no {_ABSENT[command]}." if command in _ABSENT else ""
        if self.is_paused and command in (Command.OPEN, Command.PAUSE):
            self.resume()
        elif command in STEPS:
            if not self.is_paused:
                self._cursor = moved(self._cursor, command, self._hunt.grid)
        elif command is Command.OPEN:
            self._dig(self._cursor)
        elif command is Command.PAUSE:
            self.pause()
        elif command is Command.NEW:
            self.app.open_menu("treasure")
        else:
            super().obey(command)

    def _dig(self, cell: Cell) -> None:
        self._cursor, self._refusal = cell, ""
        tile = self.expedition.dig(cell)
        self._news = finding(tile) if tile else "That tile was already chosen."
        if tile and self.expedition.clues:
            self._news += f" Bombs around it: {self._hunt.clue(cell)}."

    def point(self, x: int, y: int) -> None:
        super().point(x, y)
        self._under_pointer = self.board.cell_at(x, y)

    def press(self, button: Button, shift: bool) -> None:
        super().press(button, shift)
        self._is_digging = button is Button.LEFT and not self.is_paused

    def release(self, button: Button) -> None:
        if self._is_digging and self._under_pointer and not self.is_paused:
            self._dig(self._under_pointer)
            self.board.stay(self.picture())
        self._is_digging = False
        super().release(button)

    def let_go(self) -> None:
        super().let_go()
        self._is_digging = False
