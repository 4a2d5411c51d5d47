"""The kind of game that a player picked, remembered for next time."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from demine.engine.deal import FirstClick, usual_first_click
from demine.engine.errors import BoardError
from demine.engine.rules import CLASSIC, MODES, Rules
from demine.engine.size import PRESETS, Size
from demine.session.dealing import Dealing
from demine.solver.grades import Grade
from demine.store.location import data_folder

MAX_SCREEN_SIDE = 100


def check_fits_a_screen(size: Size) -> None:
    if max(size.rows, size.cols) > MAX_SCREEN_SIDE:
        raise BoardError(
            f"a board here has at most {MAX_SCREEN_SIDE} cells a side, not {size.grid}"
        )


@dataclass(frozen=True)
class Choice:
    size: Size = PRESETS["beginner"]
    rules: Rules = CLASSIC
    no_guess: bool = True
    logic: Grade | None = None
    first_click: FirstClick | None = None
    """None is `opening` for a no-guess board, and `safe` otherwise."""

    def __post_init__(self) -> None:
        check_fits_a_screen(self.size)

    def dealing(self) -> Dealing:
        usual = usual_first_click(self.no_guess)
        logic = self.logic if self.no_guess else None
        return Dealing(self.first_click or usual, no_guess=self.no_guess, logic=logic)


@dataclass(frozen=True)
class Memory:
    """What the games remember between runs. Losing it costs a click, so faults stay silent."""

    choice: Choice = Choice()
    is_dark: bool = True

    @classmethod
    def load(cls) -> Self:
        try:
            kept = json.loads(_file().read_bytes())
            size, logic = Size(*map(int, kept["size"])), kept["logic"] and Grade(kept["logic"])
            choice = Choice(size, MODES[kept["mode"]], bool(kept["no_guess"]), logic)
            return cls(choice, bool(kept["dark"]))
        except (OSError, LookupError, TypeError, ValueError):
            return cls()

    @classmethod
    def remember(cls, choice: Choice | None = None, is_dark: bool | None = None) -> None:
        memory = cls.load()
        choice = choice or memory.choice
        kept = {
            "size": [choice.size.rows, choice.size.cols, choice.size.mines],
            "mode": choice.rules.name,
            "no_guess": choice.no_guess,
            "logic": choice.logic,
            "dark": memory.is_dark if is_dark is None else is_dark,
        }
        # Written aside and renamed, so that a crash cannot leave half a file.
        draft = _file().with_suffix(f".{os.getpid()}.tmp")
        with suppress(OSError):
            draft.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_text(json.dumps(kept))
                draft.replace(_file())
            finally:
                draft.unlink(missing_ok=True)


def _file() -> Path:
    return data_folder() / "last-choice.json"
