"""A finished game, move by move."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from demine.engine.grid import Cell
from demine.engine.mouse import Button
from demine.engine.record import Record
from demine.frontends.desktop import review_widgets, widgets
from demine.frontends.desktop.board_screen import BoardScreen
from demine.frontends.desktop.geometry import Box, Point, ReviewGeometry, Strip
from demine.frontends.desktop.pieces import Brush, Piece, piece
from demine.frontends.desktop.review_widgets import Peak
from demine.frontends.desktop.screen import Control, control
from demine.session.commands import Command
from demine.session.study import Caption, Study, Tone

if TYPE_CHECKING:
    from demine.frontends.desktop.app import App

_BUTTONS = {
    "last_slip": ("« Slip", "PgUp"),
    "last_guess": ("« Key move", Command.UP),
    "last_move": ("‹ Move", Command.LEFT),
    "next_move": ("Move ›", Command.RIGHT),
    "next_guess": ("Key move »", Command.DOWN),
    "next_slip": ("Slip »", "PgDn"),
    "explain": ("Explain", Command.HINT),
    "odds": ("Odds", Command.ODDS),
    "play_on": ("Play on", Command.OPEN),
    "back": ("Back", "Esc"),
    "help": ("Help", Command.HELP),
}
"""Each one's label, and its command or else its fixed key."""
_BY_COMMAND = {key: name for name, (_, key) in _BUTTONS.items() if isinstance(key, Command)}
_BY_KEY = {"pageup": "last_slip", "pagedown": "next_slip", "home": "first", "end": "end"}
_SNAP = 5
"""How near to a bar, in units, a click on the strip counts as on it."""

_geometry = lru_cache(maxsize=4)(ReviewGeometry)


class ReviewScreen(BoardScreen):
    """It stays on the game's end until the review is in."""

    def __init__(self, app: "App", record: Record, wake: Callable[[], None]) -> None:
        super().__init__(app)
        self.study = Study(record, wake)
        self._overview: list[Caption] = []
        self._stops: list[int] = []
        """The step of each slot of the strip."""
        self._peaks: tuple[Peak, ...] = ()
        self._is_scrubbing = False
        self._followed_step = self.study.step
        self._stamp = object()
        self._scroll = self.geometry.scroll_to_centre(self._cell)

    @property
    def geometry(self) -> ReviewGeometry:
        grid = self.study.game.grid
        return _geometry(self.app.size, grid.rows, grid.cols, self.app.zoom, self._scroll)

    @property
    def title(self) -> str:
        study = self.study
        if study.review is None:
            return "reviewing"
        if study.is_at_end:
            return "review"
        verdict = f" - {study.judgement.verdict}" if study.judgement else ""
        return f"review - {study.title.lower()}{verdict}"

    @property
    def _cell(self) -> Cell:
        """Of the move in hand, or at the end of the last."""
        study, moves = self.study, self.study.record.moves
        return study.cursor or (moves[-1].cell if moves else study.game.grid.centre)

    def collect(self) -> None:
        study = self.study
        study.collect()
        if study.review is None or self._overview:
            return
        self._overview = [each for each in study.captions if each.text != study.notice]
        judged = {each.number: each for each in study.review.judgements}
        slow = {each.number for each in study.review.hesitations}
        self._stops = sorted({*judged, *slow, study.step})
        peaks = []
        for slot, step in enumerate(self._stops):
            judgement = judged.get(step)
            risk, is_slip = (judgement.risk, judgement.verdict.is_slip) if judgement else (0, False)
            if risk or step in slow:
                peaks.append(Peak(slot, risk, is_slip, step in slow))
        self._peaks = tuple(peaks)

    # Drawing

    def _actions(self) -> dict[str, Callable[[], object]]:
        """By button, for those that have something to do."""
        app, study = self.app, self.study
        actions: dict[str, Callable[[], object]] = {
            "odds": study.toggle_odds,
            "play_on": partial(app.play_on, study.record, study.step),
            "back": app.go_back,
            "help": partial(app.obey, Command.HELP),
        }
        if not self._stops:
            return actions
        for command in (Command.UP, Command.LEFT, Command.RIGHT, Command.DOWN):
            actions[_BY_COMMAND[command]] = partial(study.obey, command)
        steps = {"first": self._stops[0], "end": self._stops[-1]}
        if slips := [self._stops[peak.slot] for peak in self._peaks if peak.is_slip]:
            steps["last_slip"] = slips[bisect_left(slips, study.step) - 1]
            steps["next_slip"] = slips[bisect_left(slips, study.step + 1) % len(slips)]
        actions |= {name: partial(study.go_to, step) for name, step in steps.items()}
        return actions | {"explain": self._explain}

    def controls(self) -> dict[str, Control]:
        controls, actions = {}, self._actions()
        for name, box in self.geometry.buttons.items():
            if name in actions:
                label, key = _BUTTONS[name]
                key = self.app.key_for(key) if isinstance(key, Command) else key
                is_on = name == "odds" and self.study.shows_odds
                controls[name] = control(box, actions[name], widgets.tool, label, key, is_on)
        return controls

    def scenery(self) -> list[Piece]:
        self._follow_move()
        study, where, actions = self.study, self.geometry, self._actions()
        pieces = self._scroll_bars() + self._rulers(self._cell)
        for name, box in where.buttons.items():
            if name not in actions:
                pieces.append(piece(widgets.idle, box, _BUTTONS[name][0]))
        if not self._overview:
            return [
                *pieces,
                piece(review_widgets.summary_card, where.summary, Caption(study.notice), ""),
            ]
        verdict, survival = self._overview[:2]
        at = bisect_left(self._stops, study.step)
        return [
            *pieces,
            piece(review_widgets.summary_card, where.summary, verdict, survival.text),
            self._panel(where.panel),
            piece(review_widgets.risk_strip, where.strip, self._strip, self._peaks, at),
        ]

    def _panel(self, box: Box) -> Piece:
        study = self.study
        captions, place = study.captions, study.title
        if study.is_at_end:
            heading, place = Caption("The end"), f"{self.app.key_for(Command.LEFT)} steps back"
            captions = [each for each in captions if each not in self._overview[:2]]
        elif study.judgement:
            tone = next(each.tone for each in captions if each.text != study.notice)
            heading = Caption(study.judgement.verdict.capitalize(), tone)
        else:
            heading = Caption("Hesitation", Tone.PLAIN)
        words = " ".join(_spaced(each).removeprefix(f"{heading.text}: ") for each in captions)
        return piece(review_widgets.move_card, box, heading, place, words)

    @property
    def _strip(self) -> Strip:
        where = self.geometry
        return Strip(where.strip.inset(12 * where.scale, 5 * where.scale), len(self._stops))

    def _follow_move(self) -> None:
        study = self.study
        if study.step != self._followed_step:
            self._followed_step, self._stamp = study.step, object()
            # The move comes last, so that it shows even if the better one is far away.
            better = study.advice.cell if study.advice else None
            for cell in filter(None, (better, self._cell)):
                self._scroll = self.geometry.scroll_to_show(cell)

    def paint_board(self, brush: Brush, is_blank: bool) -> list[Box]:
        if is_blank:
            self._painter.forget()
        study = self.study
        return self._painter.paint(
            brush, self.geometry, study, study.marks, study.cursor, self._stamp
        )

    def _explain(self) -> None:
        study = self.study
        said = [_spaced(each) for each in study.captions]
        more = [reason for reason in study.reasons if reason not in " ".join(said)]
        self.app.read(study.title, *said, *more)

    # Input

    def press(self, button: Button, shift: bool) -> None:
        self.focus = None
        super().press(button, shift)
        if button is Button.LEFT and self._stops and self.geometry.strip.holds(self._pointer):
            self._is_scrubbing = True
            self.point(self._pointer)

    def point(self, at: Point) -> None:
        super().point(at)
        if self._is_scrubbing and at != (-1, -1):
            strip, reach = self._strip, _SNAP * self.geometry.scale
            near = ((abs(strip.slot(p.slot).centre[0] - at[0]), p.slot) for p in self._peaks)
            distance, slot = min(near, default=(reach + 1, 0))
            step = self._stops[slot if distance <= reach else strip.slot_at(at[0])]
            if step != self.study.step:
                self.study.go_to(step)

    def release(self, button: Button) -> None:
        self._is_scrubbing &= button is not Button.LEFT
        super().release(button)

    def let_go(self) -> None:
        super().let_go()
        self._is_scrubbing = False

    def key(self, name: str, shift: bool) -> None:
        command = self.app.settings.command(name)
        if self.focus and name in ("enter", "space"):
            self.activate(self.focus)
        elif name == "tab":
            self.tab([None, *self.controls()], shift)
        elif name == "escape" or command is Command.REVIEW:
            self.app.go_back()
        elif command is Command.BOT:
            self.app.read("The bot", "The bot plays only a running game. Choose Play on, then Bot.")
        elif command is Command.NEW:
            self.app.go_back()
            self.app.screen.activate("restart")
        elif wanted := _BY_COMMAND.get(command) if command else _BY_KEY.get(name):
            if act := self._actions().get(wanted):
                act()
        elif command:
            self.app.obey(command)
        else:
            self._zoom_with(name)


def _spaced(caption: Caption) -> str:
    """Wrapping closes up the wide gaps between measures, so they need commas."""
    words = caption.text
    return f"{words.replace('   ', ', ')}." if "   " in words else words
