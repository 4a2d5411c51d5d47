import pytest

from demine.engine.errors import FormatError
from demine.engine.move import Action, Move
from demine.formats.events import MAX_EVENTS
from demine.formats.replays import MAX_BYTES, read_record
from tests.support.boards import board, shown
from tests.support.replays import BUILDERS, FILES, LAYOUT, OFF, WIN, clicks, evf3, rawvf, rmv

NUMBER, MINE, SAFE = (1, 1), (0, 0), (0, 1)
START = ("lc lr", NUMBER)
every_format = pytest.mark.parametrize("build", BUILDERS.values(), ids=BUILDERS)


@every_format
@pytest.mark.parametrize("name", ["", "wrong.mbf", "wrong.mvf"])
def test_a_replay_is_known_by_its_content_whatever_its_name(build, name):
    record = read_record(build(), name)
    assert (record.layout, record.ms, record.player) == (LAYOUT, 1250, "Ann")
    assert record.game().status == "won"
    assert record.moves == (
        Move(Action.OPEN, NUMBER, 0),
        Move(Action.FLAG, MINE, 400),
        Move(Action.CHORD, NUMBER, 1250),
    )


@every_format
def test_the_clock_runs_from_the_first_opening_to_the_loss(build):
    record = read_record(build(clicks(START, ("lc lr", MINE), ("lc lr", SAFE))))
    assert (record.game().status, record.ms, len(record.moves)) == ("lost", 200, 2)


@every_format
def test_a_replay_that_ends_early_is_an_unfinished_game(build):
    record = read_record(build(WIN[:-1]))
    assert (record.game().status, record.ms) == ("playing", 1200)


@every_format
def test_a_click_dragged_off_the_board_or_on_a_number_opens_nothing_but_counts(build):
    record = read_record(build(clicks(START, ("rc rr lc", MINE), ("lr", OFF), START)))
    assert len(record.moves) == 4
    assert shown(record.game()) == board("F###\n#1##\n####")


@every_format
@pytest.mark.parametrize(("marks", "right_clicks"), [(False, 3), (True, 4)])
def test_question_marks_add_a_step_to_the_right_click(build, marks, right_clicks):
    events = clicks(START, ("rc rr " * right_clicks, MINE), ("mc mr", NUMBER))
    assert read_record(build(events, marks=marks)).game().status == "won"


def test_an_evf_that_fails_to_say_that_marks_are_off_still_plays_out():
    events = clicks(START, ("rc rr " * 3, MINE), ("mc mr", NUMBER))
    assert read_record(evf3(events, marks=True)).game().status == "won"


@pytest.mark.parametrize(
    "data",
    [
        rmv(clicks(START, ("mc mr", NUMBER)), flags=[MINE]),
        evf3(clicks(("pf", MINE), ("l l r cc r l", NUMBER))),
        evf3(clicks(START, ("r r", MINE), ("m m", NUMBER))),
        rawvf(clicks(START, ("mt" + " rc rr" * 4, MINE), ("sc lr", NUMBER))),
        rawvf([(-900, "rc", MINE), (-800, "rr", MINE), *clicks(START, ("lc rc rr lr", NUMBER))]),
    ],
)
def test_early_flags_and_each_formats_own_events_are_played(data):
    assert read_record(data).game().status == "won"


@every_format
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("王嘉宁", "gbk"), ("王嘉宁", "utf-8"), ("Jürgen Größe", "cp1252"), ("Иван", "cp1251")],
)
def test_a_name_is_text_in_any_encoding(build, name, encoding):
    assert read_record(build(name=name.encode(encoding))).player == name


@every_format
def test_a_name_loses_its_control_codes(build):
    assert read_record(build(name="a\x1b\x02\u202eb".encode())).player == "ab"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n"])
def test_rawvf_reads_as_editors_save_it(encoding, line_end):
    text = rawvf().decode() + "number3 4 2\nCell opened (Number 3) 4 2\n1.25 won\n"
    data = text.replace("Events:", "").replace("Width", "WIDTH").replace("\n", line_end)
    assert read_record(data.encode(encoding)) == read_record(rawvf())


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (FILES["a.mbf"], "", "layout, not a replay: it holds no moves"),
        (FILES["a.mine"], "", "position, not a replay: it holds no moves"),
        (b"*.\n..", "a.evf", "holds no moves"),
        (b"#1\n##", "", "holds no moves"),
        (b"hello", "", "not a RAWVF, EVF, AVF or RMV replay"),
        (b"\x11Minesweeper Clone", "", "MVF .* not supported"),
        (bytes(40), "old.MVF", "MVF .* not supported"),
        (b"\2" + evf3()[1:], "a.evf", "byte 0: version 2 is not supported"),
        (evf3(mode=11), "", "recursive"),
        (rawvf().replace(b"Mines: 2", b"Mines: 3"), "", "line 8: .* 2 mines, not the 3"),
        (rawvf().replace(b" rc ", b" zz "), "", "line 13: zz is no event"),
    ],
)
def test_what_cannot_be_played_is_named(data, name, message):
    with pytest.raises(FormatError, match=message):
        read_record(data, name)


def test_the_limits_are_named():
    with pytest.raises(FormatError, match="limit of 16 MiB"):
        read_record(bytes(MAX_BYTES + 1))
    move = b"\1" + bytes(7)
    for data in (
        evf3([])[:-33] + move * (MAX_EVENTS + 1) + b"\xff",
        rawvf() + b"2 mv (1 1)\n" * 2 * MAX_EVENTS,
    ):
        with pytest.raises(FormatError, match="limit of 500,000 events"):
            read_record(data)
