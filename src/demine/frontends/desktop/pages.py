"""Pages to read: help, the best times and long reasons."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from demine.frontends.desktop import text, widgets
from demine.frontends.desktop.geometry import Box, clamp, page_boxes, scale_of
from demine.frontends.desktop.names import MODE_NAMES, variant_name
from demine.frontends.desktop.pieces import Brush, Piece, piece
from demine.frontends.desktop.screen import Control, Screen, control
from demine.session.commands import DEFAULTS, HOW_TO_PLAY, TERMINAL_ONLY, Command
from demine.session.keeper import Keeper
from demine.session.names import printable
from demine.session.report import BEST_PLACES, best_times
from demine.session.settings import Settings, key_label, settings_file
from demine.store.entry import Entry

if TYPE_CHECKING:
    from demine.frontends.desktop.app import App

_LINE_HEIGHT, _PADDING, _COLUMN_GAP, _TEXT_SIZE = 24, 20, 40, 14
_ONE_COLUMN, _TWO_COLUMNS_FROM = 560, 760


class Line(NamedTuple):
    left: str = ""
    right: str = ""
    is_heading: bool = False
    place: int | None = None
    """In a table of times, with `middle` as a third column."""
    middle: str = ""


Section = list[Line]
Writer = Callable[[Callable[[str], Section]], list[Section]]
"""Makes a page's sections, given a way to wrap prose to the width of a column."""

_MOUSE = [
    Line("Mouse", is_heading=True),
    Line("Open", "Left click"),
    Line("Plant or lift a flag", "Right click"),
    Line("Chord a number", "Left or middle click"),
    Line("", "Left + right, Shift + left"),
    Line("New game", "The icon at the top"),
    Line(),
    Line("Large boards", is_heading=True),
    Line("Scroll", "Wheel, Shift + wheel"),
    Line("Zoom", "Ctrl + wheel, + and -"),
    Line("Fit the window", "0"),
]


def prose_page(paragraphs: Sequence[str]) -> Writer:
    return lambda prose: [[line for words in paragraphs for line in (Line(), *prose(words))][1:]]


def _review_keys(settings: Settings) -> Section:
    def named(*commands: Command) -> str:
        return ", ".join(settings.label(command) or "No key" for command in commands)

    return [
        Line("In a review", is_heading=True),
        Line("Step through the moves", named(Command.LEFT, Command.RIGHT)),
        Line("Key moves: guesses, hesitations", named(Command.UP, Command.DOWN)),
        Line("Slips", "PgUp, PgDn"),
        Line("First move, the end", "Home, End"),
        Line("Any move", "Click the strip of risk"),
        Line("Explain in full", named(Command.HINT)),
        Line("Play on from here", named(Command.OPEN)),
    ]


def help_page(settings: Settings) -> Writer:
    keys = [
        Line(DEFAULTS[command].meaning, ", ".join(map(key_label, names)) or "No key")
        for command, names in settings.keys.items()
        if command not in TERMINAL_ONLY
    ]
    return lambda prose: [
        [Line("Keyboard", is_heading=True), *keys, Line("Next button", "Tab")],
        [
            *_MOUSE,
            Line(),
            Line("How to play", is_heading=True),
            *prose(HOW_TO_PLAY),
        ],
        _review_keys(settings),
        [Line("To rebind keys", is_heading=True), *prose(printable(f"Edit {settings_file()}"))],
    ]


def best_times_page(keeper: Keeper) -> Writer:
    sections = [
        [
            Line(f"{MODE_NAMES[mode]}, {variant_name(variant)}", is_heading=True),
            *(_ranked(place, entries) for place in range(1, BEST_PLACES + 1)),
        ]
        for (mode, variant), entries in best_times(keeper).items()
    ]
    return lambda prose: sections or [prose("No times yet. Win a game without help to set one.")]


def _ranked(place: int, entries: list[Entry]) -> Line:
    if place > len(entries):
        return Line(place=place)
    entry = entries[place - 1]
    behind = f"+{(entry.summary.ms - entries[0].summary.ms) / 1000:.3f}" if place > 1 else ""
    day = f"{datetime.fromtimestamp(entry.played_at):%Y-%m-%d}"
    return Line(f"{entry.summary.ms / 1000:.3f} s", day, place=place, middle=behind)


class Page(Screen):
    def __init__(self, app: "App", heading: str, writer: Writer) -> None:
        super().__init__(app, "back")
        self._heading, self._writer = heading, writer
        self._top = 0.0

    @property
    def title(self) -> str:
        return self._heading.lower()

    def controls(self) -> dict[str, Control]:
        box = page_boxes(self.app.size)["back"]
        return {"back": control(box, self.app.go_back, widgets.button, "Back")}

    def scenery(self) -> list[Piece]:
        boxes, scale = page_boxes(self.app.size), scale_of(self.app.size)
        body, has_many = boxes["body"], len(self._writer(lambda _: [])) > 1
        if not has_many:
            body = body.inset(max(0, body.w - _ONE_COLUMN * scale) / 2, 0)
        inside = body.inset(_PADDING * scale, 10 * scale)
        count = 2 if inside.w >= _TWO_COLUMNS_FROM * scale else 1
        places = list(inside.split("ab"[:count], _COLUMN_GAP * scale).values())
        sections = self._writer(
            lambda words: [*map(Line, text.wrap(words, round(_TEXT_SIZE * scale), places[0].w))]
        )
        columns: list[Section] = [[] for _ in places]
        for section in sections:
            shortest = min(columns, key=len)
            shortest += [Line(), *section] if shortest else section

        room, length = inside.h // round(_LINE_HEIGHT * scale), max(map(len, columns))
        self._top = max(0, min(self._top, length - room))
        top = int(self._top)
        body = body._replace(h=body.h - inside.h + min(room, length) * round(_LINE_HEIGHT * scale))
        shown = tuple(
            (place, tuple(column[top : top + room]))
            for place, column in zip(places, columns, strict=True)
        )
        return [
            piece(widgets.label, boxes["heading"], self._heading, 26, self.app.theme.text),
            piece(_body, body, shown, top / length, room / length),
        ]

    def wheel(self, across: float, down: float, zooms: bool) -> None:
        self._top += 3 * down

    def key(self, name: str, shift: bool) -> None:
        steps = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -9999, "end": 9999}
        if step := steps.get(name) or steps.get(self.app.settings.command(name) or ""):
            self._top += step
        else:
            super().key(name, shift)


def _body(
    brush: Brush,
    box: Box,
    columns: tuple[tuple[Box, tuple[Line, ...]], ...],
    start: float,
    share: float,
) -> None:
    """`start` and `share` say which part of the page shows."""
    theme, height = brush.theme, round(_LINE_HEIGHT * brush.scale)
    brush.card(box, theme.card, 14)
    for place, lines in columns:
        for at, line in enumerate(lines):
            row = place._replace(y=place.y + at * height, h=height)
            if line.place:
                _time_row(brush, row, line)
                continue
            taken = text.width_of(line.right, _TEXT_SIZE * brush.scale)
            taken = clamp(taken, 0, row.w * 2 // 3)
            left, right = row._replace(w=row.w - taken), row._replace(x=row.right - taken, w=taken)
            colour = theme.accent if line.is_heading else theme.text
            brush.write(left, line.left, _TEXT_SIZE, colour, "left")
            brush.write(right, line.right, _TEXT_SIZE, theme.faint, "right")
    if share < 1:
        track = brush.cut_left(brush.inset(box, 6, 12), -5)[1]
        thumb = track._replace(y=track.y + round(start * track.h), h=round(share * track.h))
        brush.card(thumb, theme.faint)


def _time_row(brush: Brush, row: Box, line: Line) -> None:
    theme, is_best = brush.theme, line.place == 1
    row = brush.inset(row, 0, 1)
    brush.card(row, theme.ground, 6)
    badge, rest = brush.cut_left(row, 28)
    if line.left:
        brush.card(badge, theme.gold if is_best else theme.closed, 6)
    ink = theme.on_accent if is_best else theme.text
    brush.write(badge, str(line.place), 12, ink if line.left else theme.faint)
    time, behind, day = brush.inset(rest, 10, 0).split("abc", 0).values()
    brush.write(
        time, line.left or "-", _TEXT_SIZE, theme.text if line.left else theme.faint, "right"
    )
    brush.write(behind, line.middle, 12, theme.faint, "right")
    brush.write(day, line.right, 12, theme.faint, "right")
