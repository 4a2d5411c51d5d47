"""A layout with its first cell, in each form that `generate` writes and `--board` reads."""

import json
import re
from typing import NamedTuple

from demine.engine.errors import FormatError
from demine.engine.grid import Cell, label
from demine.engine.layout import Layout
from demine.formats import share_code

_START_LINE = re.compile(
    r"^[ \t\"]*start[ \t]*:[ \t\"]*([0-9]{1,9}) ?, ?([0-9]{1,9})", re.IGNORECASE | re.MULTILINE
)
_ROW = re.compile(r'^[ \t,;"]*[.*][ \t,;".*]*\r?$', re.MULTILINE)


class Board(NamedTuple):
    layout: Layout
    start: Cell | None = None


def parse_board(text: str) -> tuple[Layout, Cell | None]:
    if re.match(r'\s*\{\s*"', text):
        return _parse_json(text)
    if share_code.resembles_code(text) and not _ROW.search(text):
        if sum(map(share_code.resembles_code, text[: share_code.MAX_LENGTH].split())) > 1:
            raise FormatError("there is more than one share code: keep only one")
        return share_code.decode(text)
    layout = Layout.parse(text)
    stated = _START_LINE.search(text)
    start = (int(stated[1]) - 1, int(stated[2]) - 1) if stated else None
    share_code.check_start(layout, start)
    return layout, start


def start_line(start: Cell) -> str:
    return f"Start: {label(start)}"


def json_line(layout: Layout, start: Cell, grade: str | None) -> str:
    fields = {
        "layout": str(layout).split("\n"),
        "start": json_cell(start),
        "code": share_code.encode(layout, start),
        "grade": grade,
    }
    return json.dumps(fields)


def json_cell(cell: Cell) -> list[int]:
    return [cell[0] + 1, cell[1] + 1]


def _parse_json(text: str) -> tuple[Layout, Cell | None]:
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as fault:
        is_second = text[fault.pos :].startswith("{") and fault.msg == "Extra data"
        cause = "a second board starts here: keep only one" if is_second else "damaged JSON"
        raise FormatError(f"line {fault.lineno}: {cause}") from None
    except (RecursionError, ValueError):
        raise FormatError("damaged JSON") from None
    match fields:
        case {"layout": [*rows]} if all(isinstance(row, str) for row in rows):
            layout = Layout.parse("\n".join(rows))
        case {"code": str(code)} if "layout" not in fields:
            return share_code.decode(code)
        case _:
            raise FormatError('this JSON has no "layout" that is a list of rows')
    match fields.get("start"):
        case None:
            return layout, None
        case [int(row), int(col)]:
            share_code.check_start(layout, (row - 1, col - 1))
            return layout, (row - 1, col - 1)
    raise FormatError('"start" in this JSON is not [row, col]')
