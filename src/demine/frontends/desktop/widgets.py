"""How buttons, fields and panels look."""

from typing import NamedTuple

from demine.frontends.desktop import text
from demine.frontends.desktop.geometry import Box
from demine.frontends.desktop.pieces import Brush
from demine.session.report import Report
from demine.session.theme import Colour, mix


class Touch(NamedTuple):
    is_focused: bool = False
    is_hovered: bool = False
    is_pressed: bool = False


def _base(brush: Brush, box: Box, touch: Touch, fill: Colour, rim: Colour | None = None) -> Colour:
    """Paints a control's card and focus ring, and returns the colour inside."""
    theme = brush.theme
    fill = mix(fill, theme.text, 0.16 if touch.is_pressed else 0.07 * touch.is_hovered)
    if touch.is_focused:
        brush.card(box, theme.text)
        brush.card(brush.inset(box, 2, 2), theme.ground, 8)
        brush.card(brush.inset(box, 4, 4), fill, 6)
    elif rim:
        brush.card(box, rim)
        brush.card(brush.inset(box, 2, 2), fill, 8)
    else:
        brush.card(box, fill)
    return fill


def button(brush: Brush, box: Box, touch: Touch, label: str, is_main: bool = False) -> None:
    theme = brush.theme
    _base(brush, box, touch, theme.accent if is_main else theme.card)
    brush.write(brush.inset(box, 8, 4), label, 16, theme.on_accent if is_main else theme.text)


def tool(brush: Brush, box: Box, touch: Touch, label: str, key: str, is_on: bool) -> None:
    """A quiet button, with its key if there is room."""
    theme, scale = brush.theme, brush.scale
    fill = _base(brush, box, touch, theme.accent if is_on else theme.ground)
    ink = theme.on_accent if is_on else theme.text
    label_width = text.width_of(label, 13 * scale) / scale + 8
    key_width = max(20, text.width_of(key, 11 * scale) / scale + 10)
    if not key or box.w / scale < max(90, label_width + key_width + 10):
        brush.write(brush.inset(box, 4, 8), label, 13, ink)
        return
    both = brush.inset(box, (box.w / scale - label_width - key_width) / 2, 8)
    words, cap = brush.cut_left(both, label_width)
    brush.write(words, label, 13, ink, "left")
    brush.card(cap, mix(fill, ink, 0.09), 5)
    brush.write(cap, key, 11, ink if is_on else theme.faint)


def idle(brush: Brush, box: Box, label: str) -> None:
    """In the place of a control that has nothing to do for now."""
    brush.write(brush.inset(box, 4, 8), label, 13, mix(brush.theme.ground, brush.theme.faint, 0.45))


def chip(brush: Brush, box: Box, touch: Touch, label: str, is_chosen: bool) -> None:
    theme = brush.theme
    _base(brush, box, touch, theme.accent if is_chosen else theme.card)
    brush.write(brush.inset(box, 6, 4), label, 13, theme.on_accent if is_chosen else theme.text)


def option(brush: Brush, box: Box, touch: Touch, label: str, detail: str, is_chosen: bool) -> None:
    theme = brush.theme
    _base(brush, box, touch, theme.accent if is_chosen else theme.card)
    upper, lower = brush.cut_top(brush.inset(box, 6, 9), 24)
    brush.write(upper, label, 16, theme.on_accent if is_chosen else theme.text)
    brush.write(lower, detail, 12, theme.on_accent if is_chosen else theme.faint)


def switch(brush: Brush, box: Box, touch: Touch, label: str, detail: str, is_on: bool) -> None:
    theme = brush.theme
    _base(brush, box, touch, theme.card)
    words, slot = brush.cut_left(brush.inset(box, 16, 9), -46)
    upper, lower = brush.cut_top(words, 24)
    brush.write(upper, label, 16, theme.text, "left")
    brush.write(lower, detail, 12, theme.faint, "left")
    slot = brush.inset(slot, 0, 8)
    brush.card(slot, theme.accent if is_on else theme.closed, 99)
    knob = slot._replace(x=slot.right - slot.h if is_on else slot.x, w=slot.h)
    brush.card(brush.inset(knob, 4, 4), theme.on_accent if is_on else theme.text, 99)


def field(brush: Brush, box: Box, touch: Touch, label: str, value: str, is_selected: bool) -> None:
    """Shows the end of a value that is too long."""
    theme, size = brush.theme, 15 * brush.scale
    _base(brush, box, Touch(False, touch.is_hovered), theme.card, _rim(brush, touch))
    name, room = brush.cut_left(
        brush.inset(box, 14, 10), text.width_of(label, 13 * brush.scale) / brush.scale + 12
    )
    brush.write(name, label, 13, theme.faint, "left")
    value = value[-200:]
    while text.width_of(value, size) > room.w - 4 * brush.scale:
        value = value[1:]
    width = text.width_of(value, size)
    if touch.is_focused and is_selected and value:
        brush.card(brush.inset(room._replace(w=width), -3, 0), theme.closed, 4)
    elif touch.is_focused:
        brush.card(room._replace(x=room.x + width + 1, w=round(2 * brush.scale)), theme.accent)
    brush.write(room, value, 15, theme.text, "left")


def _rim(brush: Brush, touch: Touch) -> Colour | None:
    return brush.theme.text if touch.is_focused else None


def icon_button(brush: Brush, box: Box, touch: Touch, name: str) -> None:
    brush.icon(box, name, 34, _base(brush, box, touch, brush.theme.card))


def meter(brush: Brush, box: Box, name: str, value: int) -> None:
    brush.card(box, brush.theme.card)
    symbol, figure = brush.cut_left(brush.inset(box, 14, 10), 24)
    brush.icon(symbol, name, 22, brush.theme.card)
    digits = str(value)
    brush.write(figure, digits, min(24, 80 // len(digits)), brush.theme.text, "right")


def label(
    brush: Brush, box: Box, words: str, size: float, colour: Colour, align: text.Align = "centre"
) -> None:
    brush.write(box, words, size, colour, align)


def logo(brush: Brush, box: Box) -> None:
    width = text.width_of("demine", 44 * brush.scale) / brush.scale + 74
    symbol, name = brush.cut_left(brush.inset(box, (box.w / brush.scale - width) / 2, 0), 56)
    brush.icon(symbol, "logo", 56, brush.theme.ground)
    brush.write(name, "demine", 44, brush.theme.text, "right")


def scroll_bar(brush: Brush, track: Box, thumb: Box, is_held: bool) -> None:
    theme = brush.theme
    brush.card(brush.inset(track, 3, 3), theme.card)
    brush.card(brush.inset(thumb, 3, 3), theme.accent if is_held else theme.faint)


def pause_cover(brush: Brush, box: Box, touch: Touch, advice: str) -> None:
    theme = brush.theme
    brush.card(box, theme.card, 14)
    if box.h < 130 * brush.scale or box.w < 200 * brush.scale:
        brush.icon(box, "pause", min(32, min(box.size) / brush.scale * 0.7), theme.card)
        return
    symbol, words = brush.cut_top(brush.inset(box, 8, (box.h / brush.scale - 120) / 2), 52)
    heading, rest = brush.cut_top(words, 42)
    brush.icon(symbol, "pause", 44, theme.card)
    brush.write(heading, "Paused", 26, theme.text)
    brush.write(rest, advice, 13, theme.faint)


def message_fits(box: Box, scale: float, words: str) -> bool:
    room = box.inset(16 * scale, 4 * scale)
    return text.fit(words, 14 * scale, room.w, room.h).is_whole


def message(brush: Brush, box: Box, words: str, colour: Colour) -> None:
    brush.card(box, brush.theme.card)
    brush.write(brush.inset(box, 16, 4), words, 14, colour)


def report_card(brush: Brush, box: Box, report: Report, notice: str) -> None:
    theme = brush.theme
    brush.card(box, theme.card)
    inside = brush.inset(box, 16, 6)
    words, figures = brush.cut_left(inside, -min(360, inside.w / brush.scale * 0.56))
    colour = theme.accent if report.is_won else theme.danger
    headline, cause = (report.headline, "") if report.is_won else ("You lost", report.headline)
    if remark := notice or f"{cause} {report.standing}".strip():
        words, lower = brush.cut_top(words, 33)
        ink = theme.gold if report.is_personal_best else theme.faint
        brush.write(lower, remark, 13, ink, "left")
    brush.write(words, headline, 20, colour, "left")
    for name, place in figures.split(list(report.figures), 4 * brush.scale).items():
        upper, lower = brush.cut_top(brush.inset(place, 0, 9), 28)
        value = report.figures[name]
        shrinkage = min(1, (place.w - 4) / text.width_of(value, 18 * brush.scale))
        brush.write(upper, value, int(18 * shrinkage), theme.text)
        brush.write(lower, name, 12, theme.faint)
