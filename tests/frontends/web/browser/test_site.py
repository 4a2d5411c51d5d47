"""Coming and going: the first visit, lost connections, links, the daily board and leaders."""

import re

from playwright.sync_api import expect

from tests.frontends.web.browser.table import Table

HOSTILE = "<img src=x onerror=alert(1)>&amp;"


def test_a_first_visit_plays_at_once_and_a_reload_resumes(page):
    table = Table(page)
    assert table.shown() == ["#" * 8] * 8
    expect(table.game).to_contain_text("Mines left: 10")
    table.cell((0, 0)).click(button="right")
    table.cell((4, 4)).click()
    before = table.await_open([(4, 4)])
    assert before[0][0] == "F"
    page.reload()
    table.await_board(lambda shown: shown == before)
    expect(table.game.get_by_text("Ranked", exact=True)).to_be_visible()


def test_a_lost_connection_is_shown_and_play_goes_on_when_it_returns(page):
    table = Table.without_guessing(page)
    page.context.set_offline(True)
    table.cell((3, 3)).click()
    expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    page.context.set_offline(False)
    table.await_open([(3, 3)])
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    table.win(table.click_at_once)


def test_a_move_whose_answer_is_lost_counts_once(page):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table = Table.without_guessing(page)
    page.route("**/moves", lose_the_answer, times=1)
    table.cell((0, 0)).click(button="right")
    table.cell((4, 4)).click()
    assert table.await_open([(4, 4)])[0][0] == "F"


def test_a_share_link_gives_a_stranger_the_same_board_unranked(new_page):
    owner = Table.without_guessing(new_page())
    owner.cell((3, 3)).click()
    opening = owner.await_open([(3, 3)])
    owner.button("Share").click()
    link = owner.dialog.get_by_label("Link").input_value()
    owner.page.keyboard.press("Escape")

    stranger = Table(new_page(), link)
    stranger.await_board(lambda shown: shown == opening)
    for table in (owner, stranger):
        expect(table.game.get_by_text("Unranked", exact=True)).to_be_visible()
    assert stranger.win(stranger.click_at_once) == owner.win(owner.click_at_once)


def test_a_link_with_a_size_goes_straight_to_that_game(page):
    table = Table(page, "/?rows=5&cols=7&mines=3&mode=classic&no_guess")
    expect(page.get_by_role("gridcell")).to_have_count(35)
    expect(table.game.get_by_text("No guessing")).to_be_visible()


def test_a_damaged_link_says_so_and_leaves_a_game_to_play(page):
    table = Table(page, "/?board=dm1-AAAAAAAA")
    expect(page.get_by_role("alert")).to_contain_text("mistyped or cut short")
    table.cell((0, 0)).click()
    table.await_open([(0, 0)])


def test_the_daily_board_is_the_same_for_all_and_a_winner_is_listed_as_plain_text(new_page):
    def start_daily(table, button):
        table.button("Daily").click()
        table.button(button).click()
        expect(table.dialog).to_be_hidden()
        return table.await_board(lambda shown: len(shown) == 16)

    winner, rival = Table(new_page()), Table(new_page())
    assert start_daily(winner, "Start the clock") == start_daily(rival, "Start the clock")
    winner.win(winner.click_at_once, mines=40, first=(8, 8))
    winner.button("See the leaders").click()
    winner.dialog.get_by_label("Nickname").fill(HOSTILE)
    winner.button("Save").click()
    expect(winner.dialog.get_by_role("row").filter(has_text=HOSTILE)).to_contain_text("you")

    rival.button("Leaderboards").click()
    rival.dialog.get_by_role("button", name="Daily").click()
    entry = rival.dialog.get_by_role("row").filter(has_text=HOSTILE)
    expect(entry.get_by_role("cell")).to_have_text(["1", HOSTILE, re.compile(r"\d s$")])
    expect(rival.dialog.locator("img")).to_have_count(0)

    winner.page.keyboard.press("Escape")
    start_daily(winner, "Play again")
    expect(winner.game.get_by_text("Unranked", exact=True)).to_be_visible()


def test_the_bot_waits_out_a_busy_server_stops_when_told_and_lifts_a_flag_to_win(page):
    refusals = []

    def refuse(route):
        refusals.append(route.request)
        route.fulfill(status=429, json={"detail": "Too many requests."})

    table = Table.without_guessing(page)
    bot = table.button("Bot")
    page.route("**/hint", refuse)
    for stop in ("z", "u", "p"):
        bot.click()
        expect(table.game).to_contain_text("The bot is playing.")
        expect(bot).to_have_attribute("aria-pressed", "true")
        page.keyboard.press(stop)
        expect(bot).to_have_attribute("aria-pressed", "false")
    # The bot starts in a corner, or two cells in from it.
    for cell in ((0, 0), (2, 2)):
        table.cell(cell).click(button="right")
    refusals.clear()
    page.keyboard.press("z")
    table.await_board(lambda _: len(refusals) >= 3)
    page.unroute("**/hint")
    expect(table.announcement).to_contain_text("You won!")
    assert table.shown()[2][2] != "F"
    expect(bot).to_have_attribute("aria-pressed", "false")
    expect(table.game.get_by_text("Unranked", exact=True)).to_be_visible()
