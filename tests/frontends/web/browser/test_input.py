"""Whole games by each kind of input, and the habits of strong players."""

import pytest
from playwright.sync_api import expect

from tests.frontends.web.browser.table import PHONE, Table, place, touch_and_hold

LAYOUT = """
    * . . * .
    . . . . .
    . . . * .
    * * . . *
"""
MINE, NUMBER, CORNER = (0, 0), (1, 1), (0, 4)
CHORDED = """
    F 1 1 # 1
    1 1 2 # #
    2 2 2 # #
    # # # # #
"""


@pytest.fixture
def table(page):
    return Table.with_layout(page, LAYOUT, start=NUMBER)


def perform(table, gesture):
    """`+left` presses, `-left` releases and `2,3` points at that cell. Then it opens the corner.

    Moves are applied in order, so once the corner shows, all that the gesture did shows too.
    """
    mouse, keyboard = table.page.mouse, table.page.keyboard
    for step in [*gesture.split(), place(CORNER), "+left", "-left"]:
        if step == "away":
            mouse.move(1, 1)
        elif step[1:] == "Shift":
            (keyboard.down if step[0] == "+" else keyboard.up)("Shift")
        elif step[0] in "+-":
            (mouse.down if step[0] == "+" else mouse.up)(button=step[1:])
        else:
            table.point_at([int(number) - 1 for number in step.split(",")])


def perform_unanswered(table, gesture):
    """The server hears nothing until the whole gesture is over."""
    held = []
    table.page.route("**/moves", lambda route: held.append(route), times=1)
    perform(table, gesture)
    table.await_board(lambda _: held)
    held[0].continue_()


def test_a_whole_game_by_mouse_ends_with_its_measures(page):
    table = Table.without_guessing(page)
    table.win(lambda cells: [page.mouse.click(*point) for point in table.centres(cells)])
    expect(table.game).to_contain_text("Mines left: 0")
    expect(table.game.get_by_text("Ranked", exact=True)).to_be_visible()
    expect(table.game.get_by_role("term")).to_contain_text(["Time", "3BV", "3BV/s", "Efficiency"])


def test_a_whole_game_by_touch(new_page):
    page = new_page(**PHONE)
    table = Table.without_guessing(page)
    table.win(lambda cells: [page.touchscreen.tap(*point) for point in table.centres(cells)])


def test_a_whole_game_by_keyboard_and_ear(page):
    table, keyboard = Table(page), page.keyboard

    def tab_to(element):
        for _ in range(40):
            keyboard.press("Tab")
            if element.and_(page.locator(":focus")).count():
                return
        pytest.fail("the Tab key does not get there")

    def heard():
        return page.evaluate("document.activeElement.ariaLabel")

    def open_by_keys(cells):
        for cell in cells:
            if table.shown()[cell[0]][cell[1]] != "#":
                continue
            row, col = (int(number) - 1 for number in heard().split()[-1].split(","))
            down, right = cell[0] - row, cell[1] - col
            for arrow in ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right:
                keyboard.press(f"Arrow{arrow}")
            assert heard() == f"closed at {place(cell)}"
            keyboard.press("Enter")
            table.await_open([cell])
            said = table.announcement.text_content()
            assert any(words in said for words in (f"{heard()}.", "Opened", "3BV")), said

    expect(table.button("No guessing")).to_be_visible()
    tab_to(table.button("No guessing"))
    keyboard.press("Space")
    expect(table.cell((0, 0))).to_be_focused()
    keyboard.press("f")
    expect(table.announcement).to_have_text("flag at 1,1. Mines left: 9.")
    keyboard.press("f")
    expect(table.announcement).to_have_text("closed at 1,1. Mines left: 10.")
    table.win(open_by_keys)


@pytest.mark.parametrize(
    "gesture",
    [
        "-right 2,2 +left -left",
        "-right 2,2 +middle -middle",
        "-right 2,2 +Shift +left -left -Shift",
        # The second release, over a closed cell, must open nothing.
        "-right 2,2 +left +right -right 4,3 -left",
        "-right 2,2 +right +left -left 4,3 -right",
        pytest.param("2,2 +left -left -right", id="the 1.5 click"),
    ],
)
def test_every_way_to_chord_after_flagging(table, gesture):
    perform(table, f"1,1 +right {gesture}")
    table.expect(CHORDED)


def test_a_click_acts_where_it_is_released_and_not_at_all_off_the_board(table):
    cancelled = "1,4 +left away -left 2,2 +middle away -middle"
    perform(table, f"1,1 +right -right {cancelled} 4,1 +left 4,3 -left")
    table.expect("""
        F # # # 1
        # 1 # # #
        # # # # #
        # # 2 # #
    """)


def test_a_flag_is_planted_on_the_press_and_every_click_of_a_double_click_counts(table):
    table.point_at(MINE)
    table.page.mouse.down(button="right")
    expect(table.cell(MINE)).to_have_accessible_name("flag at 1,1")
    table.page.mouse.up(button="right")
    table.cell(MINE).dblclick(button="right")
    table.cell((0, 1)).click(button="right", click_count=3)
    perform(table, "")
    table.expect("""
        F F # # 1
        # 1 # # #
        # # # # #
        # # # # #
    """)


def test_a_second_click_chords_even_before_the_first_is_answered(table):
    perform_unanswered(table, "1,1 +right -right 1,2 +left -left +left -left")
    assert table.await_open([CORNER])[:2] == ["F11#1", "112##"]


def test_neighbours_look_pressed_only_while_a_chord_is_held_over_them(table):
    neighbour = table.cell((2, 2))
    at_rest = neighbour.screenshot()
    table.point_at(NUMBER)
    table.page.mouse.down(button="middle")
    assert neighbour.screenshot() != at_rest
    table.page.mouse.move(1, 1)
    assert neighbour.screenshot() == at_rest


def test_a_chord_beside_a_wrong_flag_loses_and_says_so(table):
    perform(table, "1,2 +right -right 2,2 +left -left")
    expect(table.cell((0, 1))).to_have_accessible_name("wrong flag at 1,2")
    expect(table.cell(MINE)).to_have_accessible_name("exploded mine at 1,1")
    expect(table.announcement).to_contain_text("chord", ignore_case=True)


def test_a_long_press_flags_and_a_toggle_swaps_it_with_the_tap(new_page):
    table = Table.with_layout(new_page(**PHONE), LAYOUT, start=NUMBER)
    touch_and_hold(table.page, table.cell(MINE), until=lambda: table.await_open([MINE]))
    table.button("Tap to flag").tap()
    table.cell((3, 0)).tap()
    touch_and_hold(table.page, table.cell(CORNER), until=lambda: table.await_open([CORNER]))
    table.expect("""
        F # # # 1
        # 1 # # #
        # # # # #
        F # # # #
    """)


def test_clicks_faster_than_the_server_answers_all_count(table):
    perform_unanswered(table, "1,1" + " +right -right" * 11 + " 2,2 +left -left")
    table.expect(CHORDED)
