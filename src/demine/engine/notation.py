"""Boards as text, as people type, paste and save them.

A line is a row or it is prose. Prose may stand above and below the board, but a line that could
be a mistyped row is an error: dropping it would give another board without a word.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from demine.engine.errors import FormatError
from demine.engine.face import CLOSED, FLAG
from demine.engine.grid import MAX_SIDE, MIN_SIDE
from demine.engine.size import PRESETS


class _Kind(NamedTuple):
    name: str
    cells: str
    values: bytes
    legend: str


class _Line(NamedTuple):
    number: int
    text: str
    packed: str  # The text without separators.


_LAYOUT = _Kind("layout", ".*", b"\0\1", "* for a mine and . for none")
_POSITION = _Kind(
    "position", ".012345678#Ff", bytes([0, *range(9), CLOSED, FLAG, FLAG]), "#, F, . and 0 to 8"
)
_HIT = "@"
_ANY_CELL = _LAYOUT.cells + _POSITION.cells + _HIT

_MAX_LINES = 10 * MAX_SIDE
_MAX_LINE_LENGTH = 20 * MAX_SIDE
# A cell on the edge has five neighbours, so a count that runs further along it is an axis.
_MAX_ON_EDGE = 5

_SEPARATORS = ' \t,;"'
_PACK = str.maketrans("", "", _SEPARATORS)
_TO_SPACES = str.maketrans(_SEPARATORS, " " * len(_SEPARATORS))
_TO_COMMAS = str.maketrans(";\t", ",,", ' "')
_STAND_INS: dict[str, Iterable[str]] = {
    "\n": ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"),
    " ": "\f\v\xa0\u2002\u2003\u2007\u2009\u202f\u3000",
    "": "\ufeff\u200b\u200e\u200f\x1a",
    '"': "“”",
    "...": "…",
}

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_SEP_LINE = re.compile(r'"?sep=([^\w\s.*#@])', re.IGNORECASE)
_BAR_LABEL = re.compile(r'[ \t,;"]*([0-9]{1,4})[ \t,;"]*\|')
_BARE_LABEL = re.compile(r'[ \t,;"]*([0-9]{1,4})"?(?=[ \t,;])')
_DECIMALS = re.compile(r'\.(?<=[0-8]\.)(?<![^ \t,;"]..)0+(?![^ \t,;"])')
_RULE = re.compile(r"[-=_+|~`─━═┼]+")
_LETTERS = re.compile(r"[^\W\d_]{3,}|[^\W\x00-\x7f]{2,}")
_DATE = re.compile(r"#* *(\d\d?\.\d\d?\.|\d\d?/\d\d?/)?(19|20)\d\d([-/.]\d\d?){0,2}( [\d:]+)?")
_DIMENSIONS = re.compile(r"#*(\d{1,4})[xX×](\d{1,4})([xX×/]\d+)?")
_COUNT = r"([0-9]{1,3}(?:,[0-9]{3})|[0-9]{1,7})(?![0-9]|[./][0-9]| ?%)"
_MINES_LEFT = re.compile(r"uncovered mines\W{1,4}" + _COUNT)
_MINES_FIRST = re.compile(r'(\w{0,20}) ?\bmines"? ?[:=,;\t][ \t,;"]{0,9}' + _COUNT)
_MINES_LAST = re.compile(rf"(?<![\w./-]){_COUNT} ?mines?\b(?! ?[:=]| left| remain| f[lo]| mark)")
_NOT_A_TOTAL = ("uncovered", "remaining", "flagged", "marked", "found", "unflagged")


def read_layout(text: str) -> list[bytes]:
    """One bytes value a row: 1 for a mine, 0 for none."""
    return _read(text, _LAYOUT)


def read_position(text: str) -> list[bytes]:
    """One bytes value a row, each byte a face."""
    return _read(text, _POSITION)


def stated_mines(text: str) -> int | None:
    """The mine total that the text states, or None if it states none or several."""
    prose = [line.text.lower() for line in _lines(text) if "mine" in line.packed.lower()]
    counts = []
    for line in prose:
        named = [count for word, count in _MINES_FIRST.findall(line) if word not in _NOT_A_TOTAL]
        counts += named or _MINES_LAST.findall(line)
    # The campaign's count falls with each correct mark, so it is the total only before the first.
    left = [count for line in prose for count in _MINES_LEFT.findall(line)]
    if left and _is_unflagged(text):
        counts += left
    totals = {int(count.replace(",", "")) for count in counts}
    return totals.pop() if len(totals) == 1 else None


def _is_unflagged(text: str) -> bool:
    try:
        return not any(FLAG in row for row in read_position(text))
    except FormatError:
        return False


def _read(text: str, kind: _Kind) -> list[bytes]:
    lines = _lines(text)
    rows = _labelled_rows(lines, kind) or _plain_rows(lines, kind)
    if not rows:
        for line in lines:
            if _lone_cells(line, kind) >= MIN_SIDE or (
                not _has_word(line) and _count(line.packed, kind.cells)
            ):
                _check_cells(line, kind)
        raise FormatError(f"no board found: a {kind.name} is one line a row, with {kind.legend}")
    width = _usual_width(rows)
    for row in rows:
        _check_cells(row, kind)
    _check_prose(lines, rows, width, kind)
    _check_separators(rows)
    _check_shape(rows, width)
    table = bytes.maketrans(kind.cells.encode(), kind.values)
    return [row.packed.encode().translate(table) for row in rows]


def _lines(text: str) -> list[_Line]:
    """The lines that hold more than separators."""
    text = _COLOUR.sub("", text)
    for plain, stand_ins in _STAND_INS.items():
        for stand_in in stand_ins:
            text = text.replace(stand_in, plain)
    if declared := _SEP_LINE.match(text):
        text = text.replace(declared[1], ",")
    texts = text.rstrip().split("\n", _MAX_LINES)
    if len(texts) > _MAX_LINES:
        raise FormatError(f"over {_MAX_LINES} lines: a board has at most {MAX_SIDE} rows")
    for number, line in enumerate(texts, 1):
        if len(line) > _MAX_LINE_LENGTH:
            raise FormatError(f"line {number}: too long, as a row has at most {MAX_SIDE} cells")
    lines = (_line(number, line) for number, line in enumerate(texts, 1))
    return [line for line in lines if line.packed]


def _line(number: int, text: str) -> _Line:
    # Spreadsheets write 1.0 for 1, but a row without separators means three cells by it.
    if ".0" in text and len(_words(text)) > 1:
        text = _DECIMALS.sub("", text)
    return _Line(number, text, text.translate(_PACK))


def _error(line: _Line, cause: str) -> FormatError:
    return FormatError(f"line {line.number}: {cause}")


def _count(packed: str, cells: str) -> int:
    return sum(map(packed.count, set(cells)))


def _is_row(line: _Line) -> bool:
    return _count(line.packed, _ANY_CELL) == len(line.packed)


def _words(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def _lone_cells(line: _Line, kind: _Kind) -> int:
    return sum(len(word) == 1 and word in kind.cells for word in _words(line.text))


def _usual_width(rows: list[_Line]) -> int:
    widths = Counter(len(row.packed) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _axis_length(line: _Line) -> int:
    """How many columns the line numbers or letters, or 0 if it is no axis."""
    # Piped input is not echoed, which leaves a prompt in front of the campaign's axis.
    text = line.text.rpartition(":")[2].replace("|", " ")
    if _words(text[:80])[:1] in (["."], ["#"], ["*"]):
        return 0
    labels = _words(text.upper())
    for axis in (labels, labels[1:]) if labels and not labels[0].isdigit() else (labels,):
        counted = all(label == str(at) for at, label in enumerate(axis, 1))
        lettered = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".startswith("".join(axis))
        if len(axis) >= MIN_SIDE and (counted or lettered):
            return len(axis)
    return 0


def _labelled_rows(lines: list[_Line], kind: _Kind) -> list[_Line]:
    """The rows without their labels, if the board has axes."""
    labelled = _split_labels(lines, _BAR_LABEL)
    barred = bool(labelled)
    if not barred:
        labelled = _split_labels(lines, _BARE_LABEL)
    if not labelled:
        return []
    above = [line for line in lines if line.number <= labelled[0][1].number]
    if not barred and _axis_length(above[-1]) and [label for label, _ in labelled[:2]] == [1, 1]:
        labelled = labelled[1:]
    rows = [row for _, row in labelled]
    above = [line for line in above if line.number < rows[0].number]
    above = [line for line in above if not _RULE.fullmatch(line.packed)]
    columns = _axis_length(above[-1]) if above else 0
    if not barred:
        in_order = all(label == at for at, (label, _) in enumerate(labelled, 1))
        no_cells = len(rows) > (_MAX_ON_EDGE if kind is _POSITION else 1)
        if not (in_order and (no_cells or columns == _usual_width(rows))):
            return []
    for due, (label, row) in enumerate(labelled, 1):
        if label == 1 < due:
            raise _error(row, "a second board starts here: keep only one")
        if label != due:
            raise _error(row, f"this row is labelled {label}, but row {due} is due")
    if columns and columns != (width := _usual_width(rows)):
        raise _error(above[-1], f"the axis has {columns} columns, but the rows have {width} cells")
    return rows


def _split_labels(lines: list[_Line], label: re.Pattern[str]) -> list[tuple[int, _Line]]:
    matches = ((label.match(line.text), line) for line in lines)
    split = (
        (int(match[1]), _line(line.number, line.text[match.end() :].rstrip(" |")))
        for match, line in matches
        if match and not _DIMENSIONS.fullmatch(line.packed)
    )
    return [(at, row) for at, row in split if row.packed and (_is_row(row) or not _has_word(row))]


def _plain_rows(lines: list[_Line], kind: _Kind) -> list[_Line]:
    """The lines that are all cells, less any title or axis that happens to be."""
    rows = [line for line in lines if _is_row(line)]
    if not rows:
        return []
    width = _usual_width(rows)
    ruled = {above.number for above, line in pairwise(lines) if _RULE.fullmatch(line.packed)}

    def is_title(line: _Line) -> bool:
        if _is_date(line):
            return True
        if columns := _axis_length(line):
            return kind is _LAYOUT or columns > _MAX_ON_EDGE or line.number in ruled
        return len(line.packed) != width and _count(line.packed, kind.cells) * 2 < len(line.packed)

    return rows[next((at for at, row in enumerate(rows) if not is_title(row)), 0) :]


def _is_date(line: _Line) -> bool:
    # No top row starts like a year: there is no 9, and a corner beside a 0 touches no mine.
    return bool(_DATE.fullmatch(line.text.strip(_SEPARATORS)))


def _has_word(line: _Line) -> bool:
    runs = (set(match[0].lower()) for match in _LETTERS.finditer(line.text))
    # People who think of another notation write cells as x and o.
    return any(len(letters) > 1 and not letters <= set("fxo") for letters in runs)


def _check_prose(lines: list[_Line], rows: list[_Line], width: int, kind: _Kind) -> None:
    """Refuses any line outside the board that may be part of it, or of another."""
    numbers = {row.number for row in rows}
    titled = False
    for line in lines:
        if line.number in numbers:
            continue
        is_rule = bool(_RULE.fullmatch(line.packed))
        is_above = line.number < rows[0].number
        if is_above and (_axis_length(line) == width or (is_rule and titled)):
            titled = True
        elif _may_be_row(line, rows, width, kind):
            _check_cells(line, kind)
            raise _error(line, "this may be a row or a title: make it match the rows, or remove it")
        elif not is_above and line.number < rows[-1].number:
            raise _error(line, "text between rows: if a second board starts here, keep only one")
        else:
            titled = True


def _may_be_row(line: _Line, rows: list[_Line], width: int, kind: _Kind) -> bool:
    packed = line.packed
    cells = _count(packed, kind.cells)
    if _is_date(line):
        touches = abs(line.number - rows[0].number) == 1
        return touches and cells == len(packed) == width and len(_words(rows[0].text)) == 1
    if size := _DIMENSIONS.fullmatch(packed):
        sides = sorted((int(size[1]), int(size[2])))
        if sides == sorted((len(rows), width)) or max(size[1] + size[2]) > str(_MAX_ON_EDGE):
            return False
    if _RULE.fullmatch(packed):
        return len(packed) == width and packed[0] in "-_"
    if _lone_cells(line, kind) >= max(width - 1, len(_words(line.text)) // 2 + 1):
        return True
    if _has_word(line):
        # A whole row with a remark before or after it, or a row with a few letters typed into it.
        head = packed[: len(packed) - len(packed.lstrip(kind.cells.rstrip("Ff")))]
        tail = packed[len(packed.rstrip(kind.cells)) :]
        if any(len(end) == width and not end.removesuffix(".").isdigit() for end in (head, tail)):
            return True
        if len(_words(line.text)) == 1 and cells >= max(width - 1, 3):
            return True
        return cells >= width - 3 and cells * 3 >= len(packed) * 2
    if len(packed) == width:
        return kind is _POSITION or not packed.isdigit() or len(_words(line.text)) in (1, width)
    return cells * 2 >= len(packed) and cells * 2 >= width


def _check_cells(line: _Line, kind: _Kind) -> None:
    if _count(line.packed, kind.cells) == len(line.packed):
        return
    rest = line.packed.lstrip(kind.cells)
    char, column = rest[0], len(line.packed) - len(rest) + 1
    if _HIT in rest:
        raise _error(line, f"{_HIT} is the mine that ended a lost game, and no {kind.name} has one")
    shown = f"'{char}'" if char.isprintable() else f"U+{ord(char):04X}"
    cause = f"cell {column} is {shown}, but a {kind.name} has only {kind.legend}"
    other = _POSITION if kind is _LAYOUT else _LAYOUT
    if char in other.cells:
        cause += f"; is this a {other.name}?"
    raise _error(line, cause)


def _check_separators(rows: list[_Line]) -> None:
    """Refuses a blank that may stand for a cell, since skipping it would shift its row."""
    margins = set()
    for row in rows:
        fields = row.text.translate(_TO_COMMAS).rstrip(",")
        cells = fields.lstrip(",")
        if "," in cells:
            margins.add(len(fields) - len(cells))
            inner = row.text.strip(_SEPARATORS)
            if "," in inner and (";" in inner or "\t" in inner):
                raise _error(row, "commas are mixed with other separators: use one kind")
        if ",," in cells or len(margins) > 1:
            raise _error(row, "a cell is empty, here or in the row above: write . for a blank")
    if any(len(_words(row.text)) == len(row.packed) for row in rows):
        return
    groups = [len(word) for word in _words(rows[0].text)]
    for row in rows:
        if len(row.packed) == sum(groups) and [len(word) for word in _words(row.text)] != groups:
            raise _error(row, "spaced unlike the first row: if a space is a cell, write . for it")


def _check_shape(rows: list[_Line], width: int) -> None:
    limits = f"a board has {MIN_SIDE} to {MAX_SIDE} cells a side"
    if len(rows) > MAX_SIDE:
        raise _error(rows[MAX_SIDE], f"this is row {MAX_SIDE + 1}, but {limits}")
    _check_one_board(rows, width)
    for row in rows:
        if (length := len(row.packed)) != width:
            raise _error(row, f"this row has {length} cells, but another has {width}")
    if len(rows) < MIN_SIDE or not MIN_SIDE <= width <= MAX_SIDE:
        raise _error(rows[0], f"{limits}, not {len(rows)} x {width}")


def _check_one_board(rows: list[_Line], width: int) -> None:
    """Tells stray blank lines from those between boards, by the shape of the blocks."""
    steps = [below.number - above.number for above, below in pairwise(rows)]
    closest = min(steps, default=1)
    starts = [at for at, step in enumerate(steps, 1) if step > closest]
    heights = {end - start for start, end in pairwise([0, *starts, len(rows)])}
    if not starts or min(heights) < MIN_SIDE:
        return
    is_preset = any((size.rows, size.cols) == (len(rows), width) for size in PRESETS.values())
    if len(rows) == width or is_preset or (len(heights) > 1 and len(rows) < width):
        return
    raise _error(
        rows[starts[0]], "a second board seems to start here: keep one, or remove the blank line"
    )
