"""Mouse events into a game, and a game into mouse events."""

from dataclasses import dataclass

from demine.engine.errors import FormatError
from demine.engine.face import CLOSED, FLAG, is_open
from demine.engine.game import Game
from demine.engine.grid import Cell
from demine.engine.mouse import Button, Click, Mouse
from demine.engine.move import Action, Move
from demine.engine.record import Record
from demine.formats.events import (
    KNOWN_LAYOUT_MODE,
    MAX_EVENTS,
    RECURSIVE_MODES,
    TOO_MANY_EVENTS,
    Event,
    Kind,
    Replay,
)

_DOWN = {
    Kind.LEFT_DOWN: Button.LEFT,
    Kind.RIGHT_DOWN: Button.RIGHT,
    Kind.MIDDLE_DOWN: Button.MIDDLE,
}
_UP = {Kind.LEFT_UP: Button.LEFT, Kind.RIGHT_UP: Button.RIGHT, Kind.MIDDLE_UP: Button.MIDDLE}
_CHANGES = {
    Kind.LEFT_CHANGES: Button.LEFT,
    Kind.RIGHT_CHANGES: Button.RIGHT,
    Kind.MIDDLE_CHANGES: Button.MIDDLE,
}
_GESTURES = {
    Action.OPEN: (Kind.LEFT_DOWN, Kind.LEFT_UP),
    Action.FLAG: (Kind.RIGHT_DOWN, Kind.RIGHT_UP),
    Action.CHORD: (Kind.LEFT_DOWN, Kind.RIGHT_DOWN, Kind.LEFT_UP, Kind.RIGHT_UP),
}


@dataclass(frozen=True)
class Played:
    record: Record
    game: Game
    clicks: dict[Action, int]
    """Wasted ones too."""


def play(replay: Replay) -> Played:
    if replay.mode in RECURSIVE_MODES:
        raise FormatError(
            f"this {replay.format} game was played with recursive chords or flags (mode"
            f" {replay.mode}), which demine does not have; --board can still use its layout"
        )
    player = _Player(replay, bool(replay.has_marks))
    if replay.has_marks is None and player.has_lifted_flag:
        # Under the wrong guess about question marks, a game ends too soon or not at all.
        guesses = player, _Player(replay, has_marks=True)
        player = max(guesses, key=lambda guess: (guess.game.is_over, guess.game.opened))
    game = player.game
    is_start_safe = replay.mode != KNOWN_LAYOUT_MODE and not (
        game.start and game.layout.is_mine(game.start)
    )
    record = Record(
        replay.layout, tuple(game.moves), player.ms, replay.rules, is_start_safe, replay.player
    )
    return Played(record, game, player.clicks)


def events_of(record: Record) -> list[Event]:
    """A press and a release for each move, timed from the first opening."""
    if not record.moves:
        raise FormatError("this game has no moves yet, so there is no replay to write")
    game, events = record.game(0), []
    started = 0
    for move in record.moves:
        if game.start is None:
            started = move.ms
        for action, cell in _play_portably(game, move):
            events += [Event(move.ms - started, kind, cell) for kind in _GESTURES[action]]
    if game.start and not game.is_over:
        events.append(Event(max(record.ms - started, events[-1].ms), Kind.MOVE, events[-1].cell))
    if len(events) > MAX_EVENTS:
        raise FormatError(f"this game needs {TOO_MANY_EVENTS}")
    return events


def _play_portably(game: Game, move: Move) -> list[Click]:
    """Makes the move, and returns clicks that do the same in every program."""
    if game.face(move.cell) != 0 or game.objection(move.action, move.cell):
        game.play(move)
        return [(move.action, move.cell)]
    # Not every program lets a click on a zero finish a cascade that a flag had stopped.
    around = game.grid.neighbours(move.cell)
    return [(Action.OPEN, cell) for cell in around if game.face(cell) == CLOSED and game.open(cell)]


class _Player:
    """Plays a replay to the end of its game."""

    def __init__(self, replay: Replay, has_marks: bool) -> None:
        self.game = Game(replay.layout, replay.rules)
        self.clicks = dict.fromkeys(Action, 0)
        self.ms = 0
        self.has_lifted_flag = False
        self._mouse = Mouse(click_chords=False)
        self._has_marks = has_marks
        self._marked: set[Cell] = set()
        self._started = 0
        self._has_pressed_left = False
        for event in replay.events:
            if self.game.is_over:
                break
            self._follow(event)

    def _follow(self, event: Event) -> None:
        game, mouse, kind = self.game, self._mouse, event.kind
        if game.start is None:
            self._started = event.ms
        self.ms = max(self.ms, event.ms - self._started)
        if kind is Kind.MOVE:
            return
        if kind is Kind.TOGGLE_MARKS:
            self._has_marks = not self._has_marks
            return
        mouse.cell = event.cell if event.cell in game.grid else None
        if kind is Kind.EARLY_FLAG:
            if mouse.cell and game.face(mouse.cell) != FLAG:
                self._click(Action.FLAG, mouse.cell)
        elif kind is Kind.BOTH_DOWN:
            self._press(Button.LEFT)
            self._press(Button.RIGHT)
        elif kind is Kind.SHIFT_LEFT_DOWN:
            self._press(Button.LEFT, shift=True)
        elif kind in _DOWN:
            self._press(_DOWN[kind])
        elif kind in _UP:
            self._release(_UP[kind])
        elif mouse.is_held(_CHANGES[kind]):
            self._release(_CHANGES[kind])
        else:
            self._press(_CHANGES[kind])

    def _press(self, button: Button, shift: bool = False) -> None:
        self._has_pressed_left |= button is Button.LEFT
        if click := self._mouse.press(button, self.game, shift):
            self._click(*click)

    def _release(self, button: Button) -> None:
        # Some programs start to record at the release that opens the first cell.
        if button is Button.LEFT and not self._has_pressed_left:
            self._press(button)
        begun = self._mouse.single_click if self._mouse.is_held(button) else None
        if click := self._mouse.release(button, self.game):
            self._click(*click)
        elif begun and self.game.start:
            self._waste(begun, self.game.start)

    def _click(self, action: Action, cell: Cell) -> None:
        face = self.game.face(cell)
        if action is Action.FLAG and cell in self._marked and not is_open(face):
            self._marked.remove(cell)
            self._waste(action, cell)
        elif action is Action.OPEN and is_open(face):
            self._waste(action, cell)
        else:
            if action is Action.FLAG and face == FLAG:
                self.has_lifted_flag = True
                if self._has_marks:
                    self._marked.add(cell)
            self.clicks[action] += 1
            self.game.play(Move(action, cell, self.ms))

    def _waste(self, action: Action, cell: Cell) -> None:
        """Counts a click that changed nothing, and keeps it as the nearest move that does not."""
        self.clicks[action] += 1
        start = self.game.start or cell
        for stand_in in (
            (action, cell),
            (action, start),
            (Action.FLAG, start),
            (Action.CHORD, cell),
        ):
            if self.game.objection(*stand_in):
                self.game.play(Move(*stand_in, self.ms))
                return
