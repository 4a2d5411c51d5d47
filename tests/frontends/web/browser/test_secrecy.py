"""Records all traffic of a ranked game, and accounts for everything that the server said.

Searching for the layout would miss it in any form not thought of. So each answer must instead be
what a server could have said that knew only the cells opened so far.
"""

import json
import re
from dataclasses import dataclass, replace
from functools import cache
from unittest.mock import ANY
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from demine import Layout
from demine.engine.game import Game
from demine.engine.rules import CLASSIC
from tests.frontends.web.browser.table import Table
from tests.support.boards import shown

OWN_HEADERS = {"date": r"\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT", "content-length": r"\d+"}
"""Any other header must be just as a stranger gets it."""


@dataclass(frozen=True)
class Exchange:
    path: str
    sent: dict | None
    headers: dict[str, str]
    body: bytes


class Referee:
    """Follows the game from the player's requests alone."""

    def __init__(self, layout, as_stranger):
        self.game, self.moves = Game(layout, CLASSIC), 0
        self.as_stranger = as_stranger

    def objects_to(self, exchange):
        is_api = exchange.path.startswith("/api/")
        headers, body = self.as_stranger("/health" if is_api else exchange.path)
        # The cookie is set by the first answer, before any game exists.
        headers = headers | {"set-cookie": ANY if exchange.path == "/" else None}
        is_honest = self._is_honest(exchange) if is_api else exchange.body == body
        return not is_honest or not all(
            re.fullmatch(OWN_HEADERS[name], value)
            if name in OWN_HEADERS
            else headers.get(name) == value
            for name, value in exchange.headers.items()
        )

    def _is_honest(self, exchange):
        answer = json.loads(exchange.body)
        if exchange.path.endswith("/visit"):
            public = dict.fromkeys(("presets", "max_side", "daily"), ANY)
            return answer == public | {"nickname": None, "game": self._state(answer["game"])}
        if exchange.path.endswith("/moves"):
            for move in exchange.sent["moves"][self.moves - exchange.sent["first"] :]:
                getattr(self.game, move["action"])((move["cell"][0] - 1, move["cell"][1] - 1))
                self.moves += 1
        return self.game.is_over or answer == self._state(answer)

    def _state(self, claimed):
        if claimed is None:
            return None
        faces = "".join(shown(self.game))
        opened = sum(face not in "#F" for face in faces)
        return {
            # Free, but too small to hold a layout.
            "id": int(claimed.get("id", 0)) % 1000,
            "ms": int(claimed.get("ms", 0)) % 300_000,
            "no_guess": bool(claimed.get("no_guess")),
            "mode": "classic",
            "rows": 8,
            "cols": 8,
            "mines": 10,
            "daily": None,
            "status": "playing",
            "board": shown(self.game),
            "flags_left": 10 - faces.count("F"),
            "points": opened,
            "clock_running": opened > 0,
            "ranked": True,
            "next_move": self.moves,
            "ending": None,
            "notice": None,
        }


def record(page):
    """Passes on every request of the page, and lists each with its answer."""
    traffic = []

    def relay(route):
        request, answer = route.request, route.fetch()
        path = urlsplit(request.url).path
        traffic.append(Exchange(path, request.post_data_json, answer.headers, answer.body()))
        route.fulfill(response=answer)

    page.context.route("**/*", relay)
    page.on("websocket", lambda socket: traffic.append(Exchange(socket.url, None, {}, b"")))
    return traffic


def test_the_traffic_of_a_ranked_game_holds_no_closed_cell(page, new_page):
    traffic = record(page)
    table = Table.without_guessing(page)
    table.cell((3, 3)).click()
    opening = table.await_open([(3, 3)])
    if "#" not in "".join(opening):
        pytest.skip("the first click won, so no cell was ever closed")
    row, col = divmod("".join(opening).index("#"), 8)
    for _ in range(2):
        before = table.announcement.text_content()
        table.cell((row, col)).click(button="right")
        expect(table.announcement).not_to_have_text(before)
    page.reload()
    table.await_board(lambda now: now == opening)
    won = table.win(table.click_at_once)
    page.context.unroute_all(behavior="wait")

    layout = Layout.parse(re.sub(r"[.\d]", ".", "\n".join(won)).replace("F", "*"))
    stranger = new_page().request

    @cache
    def as_stranger(path):
        answer = stranger.get(path)
        return answer.headers, answer.body()

    def leaks(exchanges):
        referee = Referee(layout, as_stranger)
        return [exchange for exchange in exchanges if referee.objects_to(exchange)]

    assert leaks(traffic) == []

    # The same record with one answer changed, to show that the referee would have objected.
    at = next(at for at, one in enumerate(traffic) if one.sent and one.sent.get("moves"))
    honest = traffic[at]
    state = json.loads(honest.body)
    one_cell = "/".join(state["board"]).replace("#", "*", 1).split("/")
    changes = [{"board": one_cell}, {"seed": 1}, {"notice": won[0]}, {"id": 2**40}, {"points": 64}]
    planted = [replace(honest, body=json.dumps(state | change).encode()) for change in changes]
    planted.append(replace(honest, headers=honest.headers | {"etag": won[0]}))
    for leak in planted:
        assert leaks([*traffic[:at], leak]) == [leak]
    # The Bomberman page really does give its layout away.
    bomberman = Exchange("/bomberman", None, {}, page.request.get("/bomberman").body())
    assert leaks([bomberman]) == [bomberman]
