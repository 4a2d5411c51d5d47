"""The campaign at a prompt."""

import re
from collections.abc import Callable
from functools import partial

from demine.engine.campaign import SIDES, Difficulty, Level
from demine.engine.errors import DemineError
from demine.engine.face import FLAG
from demine.engine.grid import Cell, label
from demine.engine.move import Action, Status
from demine.frontends.line.answers import parse_difficulty, parse_number, parse_pair, quoted, tidy
from demine.frontends.line.console import Console, Leave
from demine.frontends.line.drawing import BAD, BOLD, GOOD, campaign_board
from demine.session.campaign import PEEKED, CampaignLevel
from demine.session.dealing import Dealing

_WELCOME = f"""\
This is Minesweeper as a campaign: clear a board, and the next one is larger.
Open squares with s row,col and mark mines with m row,col. Type ? for all the moves.
Rows and cols are each {SIDES[0]} to {SIDES[-1]}."""

_MOVES = """\
s r,c  open row r, column c; on a number with all its mines marked, open its neighbours
m r,c  mark a mine, or lift the mark
h      hint: a square without a mine, and why
w      the best square to open
x      save and leave"""


def start(
    console: Console,
    dealing: Dealing,
    rows: int | None,
    cols: int | None,
    difficulty: Difficulty | None,
) -> None:
    """Asks whatever is not answered yet, and plays."""
    console.tell(console.paint("--- Welcome! ---", BOLD), _WELCOME)
    parse_side = partial(parse_number, allowed=SIDES)
    rows = rows or console.ask_until_valid("Enter the number of rows:", parse_side)
    cols = cols or console.ask_until_valid("Enter the number of cols:", parse_side)
    if difficulty is None:
        menu = (f"{number}.{name.title()}" for number, name in enumerate(Difficulty, 1))
        console.tell("Choose a level of difficulty:", *menu)
        difficulty = console.ask_until_valid("Enter an integer(1,2,3,4):", parse_difficulty)
    play(console, CampaignLevel.begin(console.keeper, Level(rows, cols, difficulty), dealing))


def play(console: Console, sweep: CampaignLevel) -> None:
    while True:
        try:
            _play_level(console, sweep)
        except Leave:
            sweep.pause()
            if not console.keeper.has_failed:
                console.tell("Saved. Continue with: demine campaign --resume")
            return
        if sweep.game.status is Status.LOST:
            verdict = console.paint("You were blown by a mine!", BAD)
            console.tell(verdict, "GAME OVER!", "Better luck next time!")
            return
        console.tell(console.paint(f"You won level {sweep.level.number}!", GOOD))
        following = sweep.following()
        if following is None:
            console.tell(console.paint("That was the last one: you won the campaign!", GOOD))
            return
        sweep = following
        console.tell(f"Next: {sweep.level.size}.", "")


def _play_level(console: Console, sweep: CampaignLevel) -> None:
    _draw(console, sweep)
    sweep.resume()
    first_save: Callable[[], None] | None = sweep.save
    while not sweep.game.is_over:
        line = console.ask("Make your move: ", meanwhile=first_save)
        first_save = None
        try:
            _obey(console, sweep, line)
        except DemineError as fault:
            console.complain(fault)


def _obey(console: Console, sweep: CampaignLevel, line: str) -> None:
    command = tidy(line)
    if command == "x":
        raise Leave
    if command in ("?", "help"):
        console.tell(_MOVES)
    elif command == "h":
        cell, reason = sweep.advice()
        console.tell(f"Try to open square {label(cell)}", reason or PEEKED)
        _warn_of_mark(console, sweep, cell)
    elif command == "w":
        cell = sweep.best_square()
        console.tell(f"Best square is {label(cell)}")
        _warn_of_mark(console, sweep, cell)
    elif match := re.fullmatch(r"([sm])(?![a-z])(.*)", command):
        _move(console, sweep, match[1], match[2])
    else:
        raise DemineError(f"{quoted(line)} is not a move: use s r,c, m r,c, h, w or x (? explains)")


def _move(console: Console, sweep: CampaignLevel, letter: str, square: str) -> None:
    pair = parse_pair(square)
    if pair is None:
        raise DemineError(f"the move {letter} needs a row and a column, as in {letter} 3,4")
    cell = (pair[0] - 1, pair[1] - 1)
    action = Action.FLAG if letter == "m" else sweep.game.click_action(cell)
    if objection := sweep.game.objection(action, cell):
        console.tell(objection)
        return
    sweep.play(action, cell)
    if sweep.game.status is Status.LOST and not console.keeper.has_failed:
        # Above the board, because the closing lines must come last.
        console.tell("To see whether that was bad luck: demine review")
    _draw(console, sweep)


def _warn_of_mark(console: Console, sweep: CampaignLevel, cell: Cell) -> None:
    if sweep.game.face(cell) == FLAG:
        console.tell(f"Your mark there is wrong: lift it with m {label(cell)}")


def _draw(console: Console, sweep: CampaignLevel) -> None:
    console.tell(
        *campaign_board(sweep.game, console.paint),
        f"Level: {sweep.level.number}",
        f"Difficulty: {sweep.level.difficulty}",
        f"Uncovered mines: {sweep.game.counter}",
    )
