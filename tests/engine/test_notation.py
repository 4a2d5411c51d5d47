import random

import pytest

from demine.engine.errors import FormatError
from demine.engine.notation import read_layout, read_position, stated_mines

LAYOUT = ["*....", "..*..", "....*"]
POSITION = ["#1...", "12110", "#F#1."]
BOARDS = [
    (read_layout, LAYOUT, [b"\1\0\0\0\0", b"\0\0\1\0\0", b"\0\0\0\0\1"]),
    (read_position, POSITION, [b"\x09\1\0\0\0", b"\1\2\1\1\0", b"\x09\x0a\x09\1\0"]),
]
each_board = pytest.mark.parametrize(("read", "rows", "cells"), BOARDS, ids=["layout", "position"])


def typed(rows, between="", before="", after="", end="\n"):
    return "".join(before + between.join(row) + after + end for row in rows)


def screen(rows):
    axis = "    " + "".join(f"{col + 1:3}" for col in range(len(rows[0])))
    body = "".join(f"{at:2} |  {'  '.join(row)}\n" for at, row in enumerate(rows, 1))
    return (
        f"--- Welcome! ---\n1.Easy\n4.Really Hard\nEnter an integer(1,2,3,4):2\n{axis}\n"
        f"{'-' * len(axis)}\n{body}Level: 1\nDifficulty: medium\nUncovered mines: 9\n"
        "Make your move: s 4,1"
    )


def sheet(rows, between=","):
    table = [["", *range(1, len(rows[0]) + 1)], *([at, *row] for at, row in enumerate(rows, 1))]
    return typed([map(str, row) for row in table], between)


FORMS = {
    "packed": typed,
    "spaces": lambda rows: typed(rows, " ", before="    "),
    "no-break spaces": lambda rows: typed(rows, "\xa0"),
    "tabs": lambda rows: typed(rows, "\t", before="\t"),
    "trailing commas": lambda rows: ",,,\n" + typed(rows, ", ", after=",,") + ",,,\n",
    "quoted": lambda rows: typed(rows, '";"', '"', '"'),
    "declared separator": lambda rows: "sep=|\n" + typed(rows, "|"),
    "lower case": lambda rows: typed(rows).lower(),
    "windows": lambda rows: "\ufeff" + typed(rows, end="\r\n"),
    "carriage returns": lambda rows: typed(rows, end="\r"),
    "double spaced": lambda rows: typed(rows, end="\n\n"),
    "screen": screen,
    "piped screen": lambda rows: screen(rows).replace(":2\n", ":"),
    "coloured screen": lambda rows: screen(rows).replace(".", "\x1b[1;34m.\x1b[0m"),
    "spreadsheet axes": sheet,
    "spaced axes": lambda rows: "8 x 8\n" + sheet(rows, " "),
}


@each_board
@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_board(read, rows, cells, form):
    assert read(FORMS[form](rows)) == cells


@each_board
@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize(
    "title",
    [
        "Level 1",
        "2024",
        "8 x 8",
        "16x30",
        "# my board",
        "15.01.2024",
        "10 mines",
        "盤面",
        "A\n=====",
    ],
)
def test_a_title_is_skipped(read, rows, cells, title, between):
    assert read(f"{title}\n{typed(rows, between)}") == cells


@pytest.mark.parametrize("form", [screen, sheet])
@pytest.mark.parametrize(("read", "alphabet"), [(read_layout, "*."), (read_position, "#F.1234")])
def test_axes_of_any_size_are_dropped(form, read, alphabet):
    draw = random.Random(1)
    for height, width in [(2, 2), (6, 8), (9, 10), (12, 9), (50, 50)] * 5:
        rows = ["".join(draw.choices(alphabet, k=width)) for _ in range(height)]
        assert read(form(rows)) == read(typed(rows))


def test_a_decimal_point_is_a_cell_only_without_separators():
    assert read_position("#,1.0,0.0\n#,1.0,0.0") == [b"\x09\1\0"] * 2
    assert read_position("1.0\n1.0") == [b"\1\0\0"] * 2


def test_numbers_that_could_be_an_axis_are_cells():
    assert read_position("1 2 3\n1 # #\n2 # #") == [b"\1\2\3", b"\1\x09\x09", b"\2\x09\x09"]


@each_board
@pytest.mark.parametrize("form", [typed, FORMS["spaces"], FORMS["quoted"], screen, sheet])
@pytest.mark.parametrize("typo", ["x", "o", "9", "-", "?", "", "..", ".l", "NaN", "\x07", "@"])
def test_a_typo_in_any_cell_is_refused(read, rows, cells, form, typo):
    for at, row in enumerate(rows):
        for col in range(len(row)):
            mistyped = [*rows[:at], row[:col] + typo + row[col + 1 :], *rows[at + 1 :]]
            with pytest.raises(FormatError, match=r"^line \d+: ") as error:
                read(form(mistyped))
            assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_layout, "", "no board found"),
        (read_layout, "*..\n..\n...", "line 2: this row has 2 cells"),
        (read_layout, "*.x\n...\n...", "line 1: cell 3 is 'x'"),
        (read_layout, "*... first\n..*.\n....", "line 1: cell 5 is 'f'"),
        (read_layout, "*..", "not 1 x 3"),
        (read_layout, typed(POSITION), "line 1: .* is this a position"),
        (read_position, typed(LAYOUT), "line 1: .* is this a layout"),
        (read_position, screen(["#1", "@1"]), "line 8: @ .* lost game"),
        (read_position, "1,,#\n,1,#", "line 1: a cell is empty"),
        (read_position, "1,#,\n,1,#", "line 2: a cell is empty"),
        (read_position, "#,NaN,1\n#,#,#\n#,#,#", "line 1: cell 2 is 'N'"),
        (read_position, "#;1,0\n#;1,0", "line 1: commas are mixed"),
        (read_position, "x 1 2\n# # #\n# # #", "line 1: cell 1 is 'x'"),
        (read_position, "1 1#\n11 #", "line 2: spaced unlike"),
        (read_position, "2024\n####\n####", "line 1: this may be a row or a title"),
        (read_layout, typed(LAYOUT) + "\n" + typed(LAYOUT), "line 5: a second board"),
        (read_layout, typed(LAYOUT) + "Next\n" + typed(LAYOUT), "line 4: .* second board"),
        (read_position, screen(POSITION) + "\n" + screen(POSITION), "line 20: a second board"),
        (read_position, "2 | # #\n3 | # #", "line 1: .* row 1 is due"),
    ],
)
def test_an_error_names_line_and_cause(read, text, message):
    with pytest.raises(FormatError, match=message):
        read(text)


@pytest.mark.parametrize(("height", "width"), [(1001, 2), (2, 1001), (10**6, 2), (2, 10**6)])
def test_a_side_over_the_limit_is_refused(height, width):
    with pytest.raises(FormatError, match=r"(most|to) 1000"):
        read_layout(("*" * width + "\n") * height)


def test_the_largest_board_is_read():
    assert read_layout(("*,.," * 500 + "\n") * 1000) == [b"\1\0" * 500] * 1000


@pytest.mark.parametrize(
    ("title", "total"),
    [
        ("Mines: 99", 99),
        ("Expert, 16 x 30, 99 mines", 99),
        ("Level 2 mines=1,200", 1200),
        ("Level 1", None),
        ("5 mines left", None),
        ("Mines left: 5", None),
        ("Mines: 9\n10 mines", None),
    ],
)
def test_a_title_may_state_the_mine_total(title, total):
    assert stated_mines(f"{title}\n{typed(POSITION)}") == total


def test_the_campaigns_count_is_the_total_only_without_marks():
    assert stated_mines(screen(["#1", "#1"])) == 9
    assert stated_mines(screen(["F1", "#1"])) is None
