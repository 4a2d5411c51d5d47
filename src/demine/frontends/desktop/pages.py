"""Pages to read: help, the best times and a long hint."""

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from demine.frontends.desktop import text, widgets
from demine.frontends.desktop.geometry import Box, clamp, page_boxes, scale_of
from demine.frontends.desktop.keys import key_label
from demine.frontends.desktop.names import MODE_NAMES, variant_name
from demine.frontends.desktop.pieces import Brush, Piece, piece
from demine.frontends.desktop.screen import Control, Screen, control
from demine.session.commands import DEFAULTS
from demine.session.keeper import Keeper
from demine.session.names import printable
from demine.session.report import best_times
from demine.session.settings import Settings, settings_file

if TYPE_CHECKING:
    from demine.frontends.desktop.app import App

_LINE_HEIGHT, _PADDING, _COLUMN_GAP, _TEXT_SIZE = 24, 20, 40, 14
_TWO_COLUMNS_FROM = 760


class Line(NamedTuple):
    left: str = ""
    right: str = ""
    is_heading: bool = False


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
_RULES = (
    "A number counts the mines that touch it. A chord opens all round a number that has its "
    "flags. Hints, odds and undo leave a game unranked."
)


def help_page(settings: Settings) -> Writer:
    keys = [
        Line(DEFAULTS[command].meaning, ", ".join(map(key_label, names)) or "No key")
        for command, names in settings.keys.items()
    ]
    return lambda prose: [
        [Line("Keyboard", is_heading=True), *keys, Line("Next button", "Tab")],
        [
            *_MOUSE,
            Line(),
            Line("How to play", is_heading=True),
            *prose(_RULES),
            Line(),
            Line("To rebind keys", is_heading=True),
            *prose(printable(f"Edit {settings_file()}")),
        ],
    ]


def best_times_page(keeper: Keeper) -> Writer:
    sections = [
        [
            Line(f"{MODE_NAMES[mode]}, {variant_name(variant)}", is_heading=True),
            *(
                Line(
                    f"{place}. {entry.summary.ms / 1000:.3f} s",
                    f"{datetime.fromtimestamp(entry.played_at):%Y-%m-%d}",
                )
                for place, entry in enumerate(entries, 1)
            ),
        ]
        for (mode, variant), entries in best_times(keeper).items()
    ]
    return lambda prose: sections or [prose("No times yet. Win a game without help to set one.")]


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
        inside = boxes["body"].inset(_PADDING * scale, 10 * scale)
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
        shown = tuple(
            (place, tuple(column[top : top + room]))
            for place, column in zip(places, columns, strict=True)
        )
        return [
            piece(widgets.label, boxes["heading"], self._heading, 26, self.app.theme.text),
            piece(_body, boxes["body"], shown, top / length, room / length),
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
