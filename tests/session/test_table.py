from threading import Event

import pytest

from demine.engine.errors import DemineError
from demine.engine.face import FLAG
from demine.engine.layout import Layout
from demine.engine.mouse import Button
from demine.engine.move import Action, Status
from demine.engine.size import Size
from demine.session.choice import Choice
from demine.session.commands import Command
from demine.session.dealing import Dealing
from demine.session.report import best_times
from demine.session.table import Table, saved_game
from demine.solver import no_guess
from tests.support.boards import mine_cells, safe_cells

LAYOUT = Layout.parse("""
    . . . . .
    . . . . .
    * . . * .
""")
CROWDED = Choice(Size(4, 4, 13), no_guess=False)


@pytest.fixture
def woken():
    return Event()


@pytest.fixture
def table(keeper, woken):
    table = Table.new(keeper, Choice(LAYOUT.size), woken.set, Dealing(layout=LAYOUT))
    table.play(Action.OPEN, (0, 0))
    return table


@pytest.fixture
def settle(table, woken):
    def settle():
        while table.is_busy:
            assert woken.wait(30)
            woken.clear()
            table.collect()

    return settle


def results(keeper):
    return keeper.use(lambda store: [entry.summary.result for entry in store.history()])


def test_a_hint_moves_the_cursor_to_its_cell_and_goes_with_the_next_move(table, settle):
    table.obey(Command.HINT)
    settle()
    assert table.hint.reason
    table.obey(Command.OPEN)
    assert (table.hint, table.game.opened) == (None, 11)


def test_a_hint_that_a_move_overtook_is_never_shown(table, settle, woken):
    table.ask_hint()
    assert woken.wait(30)
    table.play(Action.OPEN, (2, 1))
    table.collect()
    assert table.hint is None


def test_the_odds_follow_the_game_and_make_it_assisted(table, settle):
    table.start(CROWDED)
    table.toggle_odds()
    table.play(Action.OPEN, (0, 0))
    settle()
    assert (table.odds.probabilities[0][0], table.sweep.assisted) == (None, True)


def test_a_loss_that_is_undone_stays_in_the_log(table, keeper):
    table.play(Action.FLAG, (2, 1))
    table.play(Action.CHORD, (1, 0))
    assert "chord at 2,1" in table.report.headline
    table.undo()
    table.undo()
    assert (table.report, results(keeper)) == (None, ["left", "lost"])
    assert [move.cell for move in saved_game(keeper).game.moves] == [(0, 0)]


def test_undo_passes_over_wasted_clicks(table):
    table.play(Action.OPEN, (2, 1))
    table.play(Action.FLAG, (0, 0))
    table.undo()
    assert table.game.opened == 10


def test_a_pause_stops_the_clock_and_ignores_moves(wait, table):
    table.mouse.cell = (2, 0)
    table.press(Button.LEFT)
    wait(1)
    table.obey(Command.PAUSE)
    wait(60)
    table.release(Button.LEFT)
    table.obey(Command.FLAG)
    table.obey(Command.PAUSE)
    wait(1)
    assert (table.sweep.clock.ms, len(table.game.moves)) == (2000, 1)


def test_clicks_made_while_the_board_is_dealt_are_not_lost(table, settle):
    table.start(Choice(Size(16, 30, 99)))
    table.play(Action.OPEN, (0, 0))
    table.play(Action.FLAG, (15, 29))
    settle()
    assert table.game.face((15, 29)) == FLAG
    assert no_guess.grade(table.game.layout, (0, 0))


def test_a_board_that_cannot_be_made_is_a_message_and_never_a_guess(table, settle, monkeypatch):
    monkeypatch.setattr(no_guess, "SECONDS", 0.05)
    table.start(Choice(Size(2, 2, 1)))
    table.play(Action.OPEN, (0, 0))
    settle()
    assert table.notice.startswith("Could not make a no-guess board")
    assert table.game.start is None


def test_a_share_code_gives_the_same_board_and_first_cell_and_ends_ranking(table):
    table.start(CROWDED)
    assert table.share_code() is None
    table.play(Action.OPEN, (1, 2))
    layout, code = table.game.layout, table.share_code()
    assert table.sweep.assisted
    table.restart()
    with pytest.raises(DemineError):
        table.enter_code(code[:-1])
    table.enter_code(code)
    assert (table.game.layout, table.game.start) == (layout, (1, 2))


def test_restarting_an_untouched_board_does_not_fill_the_log(table, keeper):
    for _ in range(5):
        table.restart()
    assert results(keeper) == ["left", "left"]
    assert saved_game(keeper).game.layout == table.game.layout


def test_only_a_faster_win_is_a_personal_best(wait, table, keeper):
    standings = []
    for seconds in (5, 7, 3):
        table.start(CROWDED)
        table.play(Action.OPEN, (0, 0))
        wait(seconds)
        for cell in safe_cells(table.game.layout):
            table.play(Action.OPEN, cell)
        standings.append(table.report.is_personal_best)
    assert standings == [True, False, True]
    [entries] = best_times(keeper).values()
    assert [entry.summary.ms for entry in entries] == [3000, 5000, 7000]


def test_an_ended_game_is_not_offered_to_continue(table, keeper):
    table.play(Action.OPEN, mine_cells(LAYOUT)[0])
    assert (table.game.status, saved_game(keeper)) == (Status.LOST, None)


def test_the_bot_lifts_a_wrong_flag_and_wins_a_no_guess_board_as_assisted(
    table, settle, monkeypatch
):
    monkeypatch.setattr("demine.session.table.BOT_MOVE_SECONDS", 0)
    table.start(Choice(Size(9, 9, 10)))
    table.play(Action.FLAG, (2, 2))
    table.obey(Command.BOT)
    settle()
    assert (table.game.status, table.sweep.assisted) == (Status.WON, True)
    assert not table.is_bot_playing


@pytest.mark.parametrize("command", [Command.BOT, Command.PAUSE, Command.UNDO, Command.NEW])
def test_the_player_can_take_the_game_back_from_the_bot(table, command):
    table.obey(Command.BOT)
    assert table.is_busy
    table.obey(command)
    assert not table.is_bot_playing
    assert not table.is_busy
