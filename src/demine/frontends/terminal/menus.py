"""The menu, and the forms that it leads to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from demine.engine import campaign, treasure
from demine.engine.campaign import Difficulty, Level
from demine.engine.rules import CAMPAIGN, MODES
from demine.engine.size import PRESETS, Size
from demine.frontends.terminal.form import Field, Form, Link, Pick, Row
from demine.frontends.terminal.hunting import Hunting
from demine.frontends.terminal.pages import BestTimes, Help
from demine.frontends.terminal.scene import Scene
from demine.frontends.terminal.sweeping import Campaigning, Sweeping
from demine.session.campaign import CampaignLevel
from demine.session.campaign_table import CampaignTable
from demine.session.choice import MAX_SCREEN_SIDE, Memory
from demine.session.commands import Command
from demine.session.dealing import Dealing
from demine.session.names import parse_name
from demine.session.table import coded_game
from demine.session.treasure import GOAL, Expedition, podium, score_text
from demine.solver.grades import Grade

if TYPE_CHECKING:
    from demine.frontends.terminal.app import TerminalApp

_YES_OR_NO = ("yes", "no")
_GRADES: dict[str, Grade | None] = {"any": None, **{grade.value: grade for grade in Grade}}


def _number(label: str, value: int, note: str = "") -> Field:
    return Field(label, str(value), note and f"({note})", is_number=True)


def _span(allowed: range) -> str:
    return f"from {allowed[0]} to {allowed[-1]}"


class Menu(Form):
    heading = "d e m i n e"

    def __init__(self, app: "TerminalApp") -> None:
        game = app.table.game if app.table else None
        # A stray Enter must not replace a game that is under way.
        super().__init__(app, "Continue" if game and game.moves and not game.is_over else "Board")
        choice, size = app.choice, app.choice.size
        name = size.name if size.name in PRESETS else "custom"
        self._board = Pick("Board", (*PRESETS, "custom"), name)
        limit = f"up to {MAX_SCREEN_SIDE}"
        self._custom = [
            _number("Rows", size.rows, limit),
            _number("Columns", size.cols, limit),
            _number("Mines", size.mines),
        ]
        self._mode = Pick("Mode", tuple(MODES), choice.rules.name)
        self._no_guess = Pick("No guessing", _YES_OR_NO, "yes" if choice.no_guess else "no")
        self._logic = Pick("Logic", tuple(_GRADES), choice.logic or "any")

    def rows(self) -> list[Row | None]:
        app, size = self.app, PRESETS.get(self._board.value)
        waiting = app.table.game if app.table and not app.table.game.is_over else None

        def link(label: str, name: str, note: str = "") -> Link:
            return Link(label, partial(app.open_menu, name), note)

        return [
            *([Link("Continue", app.go_on, str(waiting.layout.size))] if waiting else []),
            Link("New game", self.submit, str(size or "")),
            None,
            self._board,
            *([] if size else self._custom),
            self._mode,
            self._no_guess,
            *([self._logic] if self._no_guess.value == "yes" else []),
            None,
            link("Tutorial", Command.TUTORIAL, "from one number to counting mines"),
            link("Campaign", "campaign", "each board larger than the last"),
            link("Treasure hunt", "treasure", "dig against the clock"),
            Link("Watch the bot", partial(_watch_bot, app), "it plays your game, unranked"),
            link("Best times", Command.BEST_TIMES),
            link("Enter a code", Command.ENTER_CODE, "play a board that someone shared"),
            Link("Light or dark", partial(app.obey, Command.THEME)),
            link("Help", Command.HELP),
            Link("Quit", partial(app.obey, Command.QUIT)),
        ]

    def submit(self) -> None:
        choice = replace(
            self.app.choice,
            size=PRESETS.get(self._board.value) or Size(*(each.number() for each in self._custom)),
            rules=MODES[self._mode.value],
            no_guess=self._no_guess.value == "yes",
            logic=_GRADES[self._logic.value],
        )
        Memory.remember(choice)
        self.app.choice = choice
        self.app.start(choice)


class CodeForm(Form):
    heading = "Enter a share code"

    def __init__(self, app: "TerminalApp") -> None:
        super().__init__(app, "Code")
        self._code = Field("Code")

    def rows(self) -> list[Row | None]:
        return [self._code, None, Link("Play", self.submit)]

    def notes(self) -> list[str]:
        return ["Type or paste it. It gives you the same board and the same first cell."]

    def submit(self) -> None:
        self.app.start(*coded_game(self._code.value, self.app.choice.rules))


class CampaignForm(Form):
    heading = "Campaign"

    def __init__(self, app: "TerminalApp") -> None:
        self._saved = CampaignLevel.resumable(app.keeper)
        super().__init__(app, "Continue" if self._saved else "Rows")
        self._sides = [_number(label, 8, _span(campaign.SIDES)) for label in ("Rows", "Columns")]
        self._difficulty = Pick("Difficulty", tuple(Difficulty), Difficulty.EASY)

    def rows(self) -> list[Row | None]:
        rows: list[Row | None] = [
            *self._sides,
            self._difficulty,
            None,
            Link("New campaign", self.submit),
        ]
        if saved := self._saved:
            note = f"level {saved.level.number}, {saved.level.size}"
            return [Link("Continue", partial(_play_level, self.app, saved), note), None, *rows]
        return rows

    def notes(self) -> list[str]:
        return ["Clear a board, and the next has one more row and one more column."]

    def submit(self) -> None:
        rows, cols = (side.number() for side in self._sides)
        level = Level(rows, cols, Difficulty(self._difficulty.value))
        _play_level(self.app, CampaignLevel.begin(self.app.keeper, level, Dealing()))


class TreasureForm(Form):
    heading = "Treasure hunt"

    def __init__(self, app: "TerminalApp") -> None:
        latest = Expedition.latest(app.keeper)
        self._saved = None if latest is None or latest.hunt.ending else latest
        super().__init__(app, "Continue" if self._saved else "Name")
        last = app.play.expedition if isinstance(app.play, Hunting) else latest
        self._name = Field("Name", last.name if last else "")
        side = last.hunt.grid.rows if last else treasure.SIDES[0]
        self._side = _number("Size", side, f"{_span(treasure.SIDES)} tiles a side")
        self._clues = Pick("Clues", _YES_OR_NO, "yes" if last and last.clues else "no")
        self._podiums = {clues: podium(app.keeper, clues == "yes") for clues in _YES_OR_NO}

    def rows(self) -> list[Row | None]:
        rows: list[Row | None] = [
            self._name,
            self._side,
            self._clues,
            None,
            Link("New hunt", self.submit),
        ]
        if saved := self._saved:
            note = f"{saved.name}, score {score_text(saved.hunt.score)}"
            return [Link("Continue", partial(_play_hunt, self.app, saved), note), None, *rows]
        return rows

    def notes(self) -> list[str]:
        clues = "With clues, a tile also shows how many bombs it touches."
        return [GOAL, clues, "", "Top three", *self._podiums[self._clues.value]]

    def submit(self) -> None:
        name, clues = parse_name(self._name.value), self._clues.value == "yes"
        _play_hunt(self.app, Expedition.new(self.app.keeper, name, self._side.number(), clues))


def _play_level(app: "TerminalApp", sweep: CampaignLevel) -> None:
    app.switch_to(Campaigning(app, CampaignTable(sweep, app.wake)))
    # After the game that was left, so that this one is the latest.
    sweep.save()


def _play_hunt(app: "TerminalApp", expedition: Expedition) -> None:
    app.switch_to(Hunting(app, expedition))
    expedition.save()


def _watch_bot(app: "TerminalApp") -> None:
    """On the board behind the menu; failing that, on the classic or flags game, or a new one."""
    if isinstance(app.play, Sweeping) and not app.play.table.game.is_over:
        app.switch_to(app.play)
    elif app.table and not app.table.game.is_over:
        app.go_on()
    else:
        app.start(app.choice)
    app.play.obey(Command.BOT)


def take_up(app: "TerminalApp", game: str) -> None:
    """Goes back to the campaign or the hunt, unless it has ended."""
    if game == CAMPAIGN.name:
        if sweep := CampaignLevel.resumable(app.keeper):
            _play_level(app, sweep)
    elif expedition := Expedition.resumable(app.keeper):
        _play_hunt(app, expedition)
        # Its time must not run out before the player is ready.
        app.play.pause()


def _tutorial(app: "TerminalApp") -> Scene:
    # Imported late: it loads the solver.
    from demine.frontends.terminal.learning import Learning

    return Learning(app)


PAGES: dict[str, Callable[["TerminalApp"], Scene]] = {
    Command.MENU: Menu,
    Command.ENTER_CODE: CodeForm,
    Command.BEST_TIMES: BestTimes,
    Command.HELP: Help,
    Command.TUTORIAL: _tutorial,
    "campaign": CampaignForm,
    "treasure": TreasureForm,
}
