"""The review and the statistics, with axe-core on each in both themes."""

import time

import pytest
from playwright.sync_api import expect

from tests.frontends.web.browser.table import PHONE, Table
from tests.frontends.web.browser.test_access import violations
from tests.frontends.web.replays import rawvf

ONE_TWO_ONE = """
    . . . . .
    . . . . .
    . * . * .
    . . . . *
"""
LONG_PROOF = """
    . . . . . .
    . . . * . .
    * . . * * .
    . . . . . .
    . * . . * .
"""
REPLAY = rawvf(ONE_TWO_ONE, [(0, (0, 0)), (0.2, (2, 0)), (1.8, (2, 1))], player="<img src=x>")
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "game.rawvf"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def lost_table(page):
    table = Table.with_layout(page, ONE_TWO_ONE, start=(0, 0))
    table.cell((3, 0)).click(button="right")
    table.cell((2, 1)).click()
    expect(table.button("Review")).to_be_visible()
    return table


def cell_named(table, name):
    return table.dialog.get_by_role("gridcell", name=name)


def test_a_loss_is_stepped_through_and_played_on(page):
    table = lost_table(page)
    page.keyboard.press("r")
    slider = page.get_by_role("slider", name="Move")
    expect(table.dialog.get_by_role("heading", name="Your fault")).to_be_visible()
    expect(cell_named(table, "played next at 3,2")).to_be_visible()
    expect(cell_named(table, "closed, safe at 3,")).to_be_visible()
    expect(page.get_by_role("img", name="Risk by move: move 3, 100%.")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(cell_named(table, "exploded mine at 3,2")).to_be_visible()
    table.button("First move").click()
    page.keyboard.press("o")
    expect(cell_named(table, "15% mine")).to_have_count(20)
    page.get_by_role("list", name="Slips").get_by_role("button").click()
    expect(slider).to_have_value("2")
    slider.fill("1")
    expect(cell_named(table, "100% mine at 3,2")).to_be_visible()
    table.button("Play on from here").click()
    expect(table.dialog).to_be_hidden()
    table.expect(".....\n11211\n#####\n#####")
    expect(table.game.get_by_text("Unranked", exact=True)).to_be_visible()


def test_a_dropped_replay_plays_in_real_time_and_its_name_stays_text(page):
    table = Table(page)
    page.evaluate(DROP, REPLAY.decode())
    expect(table.dialog.get_by_text("Played by <img src=x>")).to_be_visible()
    expect(page.get_by_role("list", name="Longest hesitations")).to_contain_text("1.60 s")
    started = time.monotonic()
    table.button("Play in real time").click()
    expect(cell_named(table, "exploded mine at 3,2")).to_be_visible()
    assert time.monotonic() - started >= 1.8
    expect(table.button("Play in real time")).to_be_visible()


@pytest.mark.parametrize(("size", "words"), [(9, "replay"), (5_000_000, "too large")])
def test_a_picked_file_that_cannot_be_reviewed_says_why(page, size, words):
    table = Table(page)
    with page.expect_file_chooser() as chooser:
        table.button("Open replay").click()
    chooser.value.set_files({"name": "cat.png", "mimeType": "image/png", "buffer": b"\xff" * size})
    expect(table.dialog.get_by_role("status")).to_contain_text(words)


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_the_statistics_lead_to_a_review_and_each_page_is_accessible(new_page, options):
    page = new_page(**options)

    def check(shown):
        expect(shown).to_be_visible()
        assert violations(page) == []
        assert page.get_by_role("dialog").evaluate("(it) => it.scrollWidth <= it.clientWidth")

    Table(page).button("Statistics").click()
    check(page.get_by_role("heading", name="No games yet"))
    table = lost_table(page)
    table.button("Statistics").click()
    check(page.get_by_role("img", name="Recent win rate: from 0% to 0%"))
    page.get_by_role("button", name="Review that game").click()
    check(cell_named(table, "played next at 3,2"))
    page.keyboard.press("Escape")
    expect(table.cell((2, 1))).to_have_accessible_name("exploded mine at 3,2")


def test_a_hint_gives_its_point_and_unfolds_its_proof(page):
    table = Table.with_layout(page, LONG_PROOF, start=(0, 0))
    with page.expect_response("**/hint") as answer:
        table.button("Hint").click()
    advice = answer.value.json()
    assert advice["text"] != advice["brief"]
    expect(table.game.get_by_text(advice["brief"], exact=True).first).to_be_visible()
    expect(page.get_by_text(advice["text"])).to_be_hidden()
    page.get_by_text("Full proof").click()
    expect(page.get_by_text(advice["text"])).to_be_visible()
