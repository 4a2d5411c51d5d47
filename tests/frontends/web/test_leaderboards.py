import time
from concurrent.futures import ThreadPoolExecutor

import pytest

BEGINNER = {"rows": 9, "cols": 9, "mines": 10}


def named(site, nickname):
    player = site.player()
    player.put("/nickname", json={"nickname": nickname}).raise_for_status()
    return player


def own_times(player, board, **query):
    return [row["ms"] for row in player.read(f"/leaderboards/{board}", **query) if row["is_you"]]


def test_players_racing_for_the_daily_get_one_board_and_one_try_each(any_site):
    cookies = [any_site.player().cookie for _ in range(2)]
    tabs = [any_site.player(cookie) for cookie in cookies for _ in range(4)]
    with ThreadPoolExecutor(8) as pool:
        games = list(pool.map(lambda tab: tab.start("/daily"), tabs))
    assert len({(game.player.cookie, game["id"]) for game in games}) == 2
    assert len({game.layout for game in games}) == 1
    assert all(game["ranked"] and game["clock_running"] and game["points"] for game in games)


def test_after_the_daily_try_there_is_only_practice(any_site):
    player = named(any_site, "unlucky")
    assert not player.read("/visit")["daily"]["tried"]
    first = player.start("/daily").lose()
    assert player.read("/visit")["daily"]["tried"]
    practice = player.start("/daily").win()
    assert (practice.layout, practice["ranked"], practice["daily"]) == (first.layout, False, None)
    assert first.play("undo").win()["status"] == "won"
    assert own_times(player, "daily") == []


def test_a_daily_win_is_on_the_daily_leaderboard_alone(any_site):
    player = named(any_site, "early bird")
    game = player.start("/daily").win()
    assert own_times(player, "daily") == [game["ms"]]
    assert own_times(player, "intermediate") == []
    assert own_times(player, "intermediate", no_guess=True) == []


def test_a_leaderboard_has_each_named_players_best_ranked_time_in_order(any_site):
    kind = {"mode": "flags", "no_guess": True}
    times = {}
    for name, waits in (("slow", [0.1]), ("quick", [0.05, 0])):
        player, times[name] = named(any_site, name), []
        for wait in waits:
            game = player.start(**BEGINNER, **kind).play("open 4,4")
            time.sleep(wait)
            times[name].append(game.win()["ms"])
    any_site.player().start(**BEGINNER, **kind).win()
    helped = named(any_site, "helped").start(**BEGINNER, **kind)
    helped.ask("hint")
    helped.win()

    rows = player.read("/leaderboards/beginner", **kind)
    assert {row["nickname"]: row["ms"] for row in rows} == {n: min(t) for n, t in times.items()}
    assert [row["ms"] for row in rows] == sorted(map(min, times.values()))
    assert own_times(player, "beginner", mode="flags") == []
    assert own_times(player, "beginner", no_guess=True) == []


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("<b>Ann</b> & 'co'; --%s", "<b>Ann</b> & 'co'; --%s"),
        ("  Zoe\u0308\t💣\0\x1b[31m\u202e ", "Zoë 💣"),
    ],
)
def test_a_nickname_stays_text_and_covers_earlier_wins(any_site, typed, kept):
    player = named(any_site, "before")
    player.start().win()
    assert player.put("/nickname", json={"nickname": typed}).json() == {"nickname": kept}
    assert player.read("/visit")["nickname"] == kept
    answer = player.get("/leaderboards/mini")
    assert answer.headers["content-type"] == "application/json"
    assert [row["nickname"] for row in answer.json() if row["is_you"]] == [kept]
