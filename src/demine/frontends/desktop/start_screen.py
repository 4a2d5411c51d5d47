"""Choosing a game, or entering its share code."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from demine.engine.deal import FirstClick, usual_first_click
from demine.engine.errors import BoardError, DemineError
from demine.engine.rules import MODES
from demine.engine.size import Size
from demine.frontends.desktop import widgets
from demine.frontends.desktop.geometry import Box, code_boxes, start_boxes
from demine.frontends.desktop.names import MODE_NAMES, SIZES, size_key
from demine.frontends.desktop.pieces import Piece, piece
from demine.frontends.desktop.screen import Control, Screen, control
from demine.session.choice import MAX_SCREEN_SIDE, Memory
from demine.session.commands import Command
from demine.session.names import printable, sentence
from demine.session.table import coded_game
from demine.solver.grades import Grade

if TYPE_CHECKING:
    from demine.frontends.desktop.app import App

_GOALS = {"classic": "Open every safe cell", "flags": "Flag every mine, with none to spare"}
_FIELDS = {"rows": "Rows", "cols": "Columns", "mines": "Mines"}
_GRADES: dict[str, Grade | None] = {"any": None, **{grade.value: grade for grade in Grade}}
_FIRST_CLICKS = {FirstClick.SAFE: "Safe cell", FirstClick.OPENING: "Opening"}
_CAPTIONS = {"mode": "Mode", "size": "Difficulty", "logic": "Logic", "first": "First click"}
_MOST_DIGITS = 4


class StartScreen(Screen):
    title = "menu"

    def __init__(self, app: "App") -> None:
        super().__init__(app, "continue" if app.can_continue else "play")
        self._fault = ""
        self._edited: str | None = None
        """The field being typed in. In any other, a digit replaces the value."""
        self._set_size(app.choice.size)

    def _set_size(self, size: Size) -> None:
        self._size_key, self._fault = size_key(size), ""
        self._values = {name: str(getattr(size, name)) for name in _FIELDS}

    def controls(self) -> dict[str, Control]:
        app, choice = self.app, self.app.choice
        boxes = start_boxes(app.size, app.can_continue)
        controls = {}
        for name, rules in MODES.items():
            details = MODE_NAMES[name], _GOALS[name], rules == choice.rules
            pick = partial(self._pick_mode, name)
            controls[name] = control(boxes[name], pick, widgets.option, *details)
        for name in (*SIZES, "custom"):
            size = SIZES.get(name)
            limit = f"Up to {MAX_SCREEN_SIDE} x {MAX_SCREEN_SIDE}"
            detail = f"{size.grid}, {size.mines} mines" if size else limit
            details = name.title(), detail, name == self._size_key
            pick = partial(self._pick_size, name)
            controls[name] = control(boxes[name], pick, widgets.option, *details)
        for name, label in _FIELDS.items():
            details = label, self._values[name], name != self._edited
            controls[name] = control(boxes[name], self._select_value, widgets.field, *details)
        details = "No guessing", "Logic alone can clear every board", choice.no_guess
        controls["no_guess"] = control(boxes["no_guess"], self._toggle, widgets.switch, *details)
        controls |= self._chips(boxes)
        if app.can_continue:
            controls["continue"] = control(boxes["continue"], app.go_on, widgets.button, "Continue")
        controls["play"] = control(boxes["play"], self._play, widgets.button, "New game", True)
        for command, label in (
            (Command.BEST_TIMES, "Best times"),
            (Command.ENTER_CODE, "Enter code"),
            (Command.THEME, "Light" if app.is_dark else "Dark"),
            (Command.HELP, "Help"),
            (Command.QUIT, "Quit"),
        ):
            act = partial(app.obey, command)
            controls[command] = control(boxes[command], act, widgets.tool, label, "", False)
        return controls

    def _chips(self, boxes: dict[str, Box]) -> dict[str, Control]:
        choice, chips = self.app.choice, {}
        if choice.no_guess:
            for name, grade in _GRADES.items():
                key, pick = f"logic_{name}", partial(self._pick_logic, grade)
                details = name.title(), grade == choice.logic
                chips[key] = control(boxes[key], pick, widgets.chip, *details)
        for rule, label in _FIRST_CLICKS.items():
            key, pick = f"first_{rule}", partial(self._pick_first_click, rule)
            details = label, rule == choice.dealing().first_click
            chips[key] = control(boxes[key], pick, widgets.chip, *details)
        return chips

    def scenery(self) -> list[Piece]:
        boxes, theme = start_boxes(self.app.size), self.app.theme
        idle_grades = () if self.app.choice.no_guess else _GRADES
        return [
            piece(widgets.logo, boxes["logo"]),
            *(
                piece(widgets.label, boxes[f"{name}_caption"], words, 13, theme.faint, "left")
                for name, words in _CAPTIONS.items()
            ),
            *(piece(widgets.idle, boxes[f"logic_{name}"], name.title()) for name in idle_grades),
            piece(
                widgets.label, boxes["message"], self._fault or self.app.warning, 14, theme.danger
            ),
        ]

    def _pick_mode(self, name: str) -> None:
        self.app.choice = replace(self.app.choice, rules=MODES[name])

    def _pick_size(self, name: str) -> None:
        if name in SIZES:
            self._set_size(SIZES[name])
            self.app.choice = replace(self.app.choice, size=SIZES[name])
        else:
            self._size_key, self.focus, self._edited = name, "rows", None

    def _pick_logic(self, grade: Grade | None) -> None:
        self.app.choice = replace(self.app.choice, logic=grade)

    def _pick_first_click(self, rule: FirstClick) -> None:
        """The usual rule is no choice at all, so it goes on following the no-guess switch."""
        is_usual = rule is usual_first_click(self.app.choice.no_guess)
        self.app.choice = replace(self.app.choice, first_click=None if is_usual else rule)

    def _select_value(self) -> None:
        self._edited = None

    def _toggle(self) -> None:
        self.app.choice = replace(self.app.choice, no_guess=not self.app.choice.no_guess)

    def _play(self) -> None:
        try:
            for name, value in self._values.items():
                if not value:
                    raise BoardError(f"type the number of {_FIELDS[name].lower()}")
            choice = replace(self.app.choice, size=Size(*map(int, self._values.values())))
        except DemineError as fault:
            self._fault = sentence(fault)
        else:
            Memory.remember(choice)
            self.app.choice = choice
            self.app.start(choice)

    def key(self, name: str, shift: bool) -> None:
        field = self.focus if self.focus in _FIELDS else None
        if field and (name.isdecimal() or name in ("backspace", "delete")):
            value = self._values[field] if field == self._edited or name == "backspace" else ""
            value = value + str(int(name)) if name.isdecimal() else value[:-1]
            self._values[field] = value[:_MOST_DIGITS]
            self._edited, self._size_key, self._fault = field, "custom", ""
        elif (field and name == "enter") or self.app.settings.command(name) is Command.NEW:
            self._play()
        elif name:
            self._edited = None
            super().key(name, shift)


class CodeScreen(Screen):
    title = "enter a share code"

    def __init__(self, app: "App") -> None:
        super().__init__(app, "code")
        self._code = self._fault = ""

    def controls(self) -> dict[str, Control]:
        boxes = code_boxes(self.app.size)
        return {
            "code": control(boxes["code"], lambda: None, widgets.field, "Code", self._code, False),
            "back": control(boxes["back"], self.app.go_back, widgets.button, "Back"),
            "paste": control(boxes["paste"], self._paste, widgets.button, "Paste"),
            "play": control(boxes["play"], self._play, widgets.button, "Play", True),
        }

    def scenery(self) -> list[Piece]:
        boxes, theme = code_boxes(self.app.size), self.app.theme
        advice = "A share code gives you the same board and the same first cell."
        return [
            piece(widgets.label, boxes["heading"], "Enter a share code", 26, theme.text),
            piece(widgets.label, boxes["advice"], advice, 13, theme.faint),
            piece(widgets.label, boxes["message"], self._fault, 14, theme.danger),
        ]

    def _paste(self) -> None:
        self._code, self.focus = printable(self.app.paste()), "code"
        self._fault = "" if self._code else "The clipboard holds no text."

    def _play(self) -> None:
        try:
            self.app.start(*coded_game(self._code, self.app.rules))
        except DemineError as fault:
            self._fault = sentence(fault)

    def type_in(self, typed: str) -> None:
        if self.focus == "code":
            self._code, self._fault = self._code + printable(typed), ""

    def key(self, name: str, shift: bool) -> None:
        if name == "ctrl+v" or (shift and name == "insert"):
            self._paste()
        elif self.focus != "code" or name in ("tab", "escape", "down"):
            super().key(name, shift)
        elif name == "enter":
            self._play()
        elif name in ("backspace", "delete", "ctrl+backspace", "ctrl+u"):
            self._code, self._fault = self._code[:-1] if name == "backspace" else "", ""
