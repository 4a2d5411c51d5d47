"""One mine game: classic, flags, Bomberman or a level of the campaign."""

from array import array
from collections.abc import Iterable, Sequence
from typing import Self

from demine.engine.deal import FirstClick, clear_start
from demine.engine.face import CLOSED, FLAG, HIT, MINE, WRONG_FLAG, is_open
from demine.engine.grid import Cell, label
from demine.engine.layout import Layout
from demine.engine.move import Action, Move, Status
from demine.engine.position import Position
from demine.engine.rules import CLASSIC, Rules
from demine.engine.size import Size

BOMBERMAN_SIZE = Size(10, 10, 10)

_IS_FLAG = bytes(face == FLAG for face in range(256))


class Game:
    """Rules, a layout and timed moves. Everything else follows from replaying those."""

    def __init__(
        self,
        layout: Layout,
        rules: Rules = CLASSIC,
        moves: Iterable[Move] = (),
        first_click: FirstClick | None = None,
        seed: int = 0,
    ) -> None:
        """Without `first_click` the layout is a given one, and the first cell may be a mine."""
        self.rules = rules
        self.first_click = first_click
        self.seed = seed
        self._replay(layout, moves)

    def _replay(self, layout: Layout, moves: Iterable[Move]) -> None:
        self.layout = layout
        self.grid = layout.grid
        self.moves: list[Move] = []
        """Every move before the end, wasted ones too: efficiency counts them."""
        self._useful_moves: list[int] = []
        self.status = Status.PLAYING
        self.start: Cell | None = None
        """The first cell opened."""
        self.opened = 0
        self.flags = 0
        self._right_flags = 0
        self._hidden = layout.faces
        self._shown = bytearray([CLOSED]) * self.grid.area
        self._hit: list[int] = []
        for move in moves:
            self.play(move)

    @classmethod
    def midway(cls, layout: Layout, rules: Rules, faces: bytes, start: Cell) -> Self:
        """A running game from its position's faces, without a replay. `moves` starts empty."""
        game = cls(layout, rules)
        game._shown[:] = faces
        game.start = start
        game.flags = faces.count(FLAG)
        game.opened = len(faces) - game.flags - faces.count(CLOSED)
        flagged = int.from_bytes(faces.translate(_IS_FLAG))
        game._right_flags = (flagged & int.from_bytes(layout.mask)).bit_count()
        return game

    def relay(self, layout: Layout) -> None:
        """Swaps the layout before the first opening, keeping the flags planted so far."""
        if self.start is not None:
            raise RuntimeError("the layout is fixed once a cell is open")
        if layout is not self.layout:
            self._replay(layout, self.moves)

    # What the player sees

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def position(self) -> Position:
        """The board without what the end of the game reveals."""
        return Position(self.grid.rows, self.grid.cols, self.layout.mines, bytes(self._shown))

    @property
    def counter(self) -> int:
        """Flags left, or in the campaign the mines not yet marked."""
        if self.status is Status.WON:
            return 0
        counted = self._right_flags if self.rules.counts_only_right_flags else self.flags
        return self.layout.mines - counted

    @property
    def points(self) -> int:
        """Bomberman's score: one for each safe cell opened, and all of them for a win."""
        return self._safe_cells if self.status is Status.WON else self.opened

    @property
    def fatal_move(self) -> Move | None:
        return self.moves[-1] if self.status is Status.LOST else None

    def face(self, cell: Cell) -> int:
        return self._face_at(self.grid.index(cell))

    def faces(self) -> bytes:
        """Every cell's face in reading order, with what the end of the game reveals."""
        if not self.is_over:
            return bytes(self._shown)
        return bytes(map(self._face_at, range(self.grid.area)))

    def _face_at(self, index: int) -> int:
        shown, is_mine = self._shown[index], self._hidden[index] == MINE
        if self.status is Status.WON and is_mine:
            return FLAG
        if self.status is Status.LOST:
            if index in self._hit:
                return HIT
            if self.rules.loss_shows_every_mine and is_mine != (shown == FLAG):
                return MINE if is_mine else WRONG_FLAG
        return shown

    # What the player does

    def open(self, cell: Cell, ms: int = 0) -> Sequence[int]:
        return self.play(Move(Action.OPEN, cell, ms))

    def flag(self, cell: Cell, ms: int = 0) -> Sequence[int]:
        return self.play(Move(Action.FLAG, cell, ms))

    def chord(self, cell: Cell, ms: int = 0) -> Sequence[int]:
        return self.play(Move(Action.CHORD, cell, ms))

    def undo(self) -> bool:
        """Takes back the last move that changed something, if there is one."""
        if not self._useful_moves:
            return False
        self._replay(self.layout, self.moves[: self._useful_moves[-1]])
        return True

    def click_action(self, cell: Cell) -> Action:
        """What a plain click means here: a chord on an open cell, else an opening."""
        return Action.CHORD if self.rules.chords and is_open(self.face(cell)) else Action.OPEN

    def objection(self, action: Action, cell: Cell) -> str | None:
        """Why this move would change nothing, as a sentence; None if it would."""
        index = self.grid.index(cell)
        if self.is_over:
            return "The game is over."
        shown, word = self._shown[index], self.rules.flag_word
        if action is Action.CHORD:
            return self._chord_objection(index)
        if is_open(shown):
            finishes_cascade = action is Action.OPEN and shown == 0 and self._closed_around(index)
            return None if finishes_cascade else f"Square {label(cell)} is already open."
        if action is Action.OPEN and shown == FLAG and self.rules.flags_block_opening:
            return f"Square {label(cell)} has a {word} on it: lift the {word} first."
        out_of_flags = self.rules.flags_limited and self.flags == self.layout.mines
        if action is Action.FLAG and shown == CLOSED and out_of_flags:
            return f"No {word}s left: there are only as many as mines, so lift one first."
        return None

    def _chord_objection(self, index: int) -> str | None:
        square = f"Square {label(self.grid.cell(index))}"
        number = self._shown[index]
        if not self.rules.chords:
            return "This game has no chords."
        if not is_open(number):
            return f"{square} is not open."
        if not self._closed_around(index):
            return f"{square} is already open, and has no neighbour left to open."
        flags = sum(self._shown[other] == FLAG for other in self.grid.around(index))
        if flags != number:
            return (
                f"{square} is already open; to open its neighbours it needs {number} "
                f"{self.rules.flag_word}{'' if number == 1 else 's'} beside it, not {flags}."
            )
        return None

    def play(self, move: Move) -> Sequence[int]:
        """Makes a move, and returns the indices of the cells that it opened, hit or flagged."""
        index = self.grid.index(move.cell)
        is_wasted = self.objection(move.action, move.cell) is not None
        is_first_opening = not is_wasted and move.action is Action.OPEN and self.start is None
        if is_first_opening and self.first_click:
            self.relay(clear_start(self.layout, move.cell, self.first_click, self.seed))
        if self.is_over:
            return ()
        self.moves.append(move)
        if is_wasted:
            return ()
        self._useful_moves.append(len(self.moves) - 1)
        if is_first_opening:
            self.start = move.cell

        changed: Sequence[int] = (index,)
        if move.action is Action.FLAG:
            self._toggle_flag(index)
        elif is_open(self._shown[index]):
            changed = self._open_cells(self._closed_around(index))
        else:
            if self._shown[index] == FLAG:
                self._toggle_flag(index)
            changed = self._open_cells([index])
        self.status = self._judge()
        return changed

    def _closed_around(self, index: int) -> list[int]:
        return [other for other in self.grid.around(index) if self._shown[other] == CLOSED]

    def _toggle_flag(self, index: int) -> None:
        step = 1 if self._shown[index] == CLOSED else -1
        self._shown[index] = FLAG if step > 0 else CLOSED
        self.flags += step
        if self._hidden[index] == MINE:
            self._right_flags += step

    def _open_cells(self, targets: list[int]) -> Sequence[int]:
        self._hit = [index for index in targets if self._hidden[index] == MINE]
        safe = [index for index in targets if index not in self._hit]
        opened = cascade(self.layout, self._shown, safe)
        self.opened += len(opened)
        opened.extend(self._hit)
        return opened

    @property
    def _safe_cells(self) -> int:
        return self.grid.area - self.layout.mines

    def _judge(self) -> Status:
        mines = self.layout.mines
        if self._hit:
            return Status.LOST
        if self.opened == self._safe_cells:
            return Status.WON
        if self.rules.flags_can_win and self._right_flags == mines:
            return Status.WON
        if self.rules.last_flag_can_lose and self.flags == mines:
            return Status.LOST
        return Status.PLAYING


def cascade(layout: Layout, shown: bytearray, safe_cells: Iterable[int]) -> "array[int]":
    """Opens closed safe cells in `shown`, and outward from every zero. Returns what opened."""
    hidden, around = layout.faces, layout.grid.around
    # The result doubles as the queue, at four bytes a cell.
    opened = array("i", safe_cells)
    for index in opened:
        shown[index] = hidden[index]
    for index in opened:
        if hidden[index] == 0:
            for other in around(index):
                if shown[other] == CLOSED:
                    shown[other] = hidden[other]
                    opened.append(other)
    return opened
