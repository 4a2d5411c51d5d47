"""The real window, under Xvfb.

Input arrives in order, so to show that something did nothing, a test sends a move after it.
"""

import copy
import signal
import sys
import time

import pytest

from demine.engine.deal import FirstClick
from demine.engine.layout import Layout
from demine.engine.move import Action, Status
from demine.frontends.desktop.geometry import GameGeometry, start_boxes
from demine.session.choice import Memory
from demine.session.settings import settings_file
from demine.session.theme import DARK
from demine.store.entry import Result
from tests.support.boards import board, mine_cells, safe_cells, shown
from tests.support.terminal import piped
from tests.support.window import LEFT, MIDDLE, RIGHT, click, down, keys, up
from tests.support.xvfb import virtual_screen

LAYOUT = """
    * . . . *
    . . . . .
    . . . * .
    * . . . .
"""


@pytest.fixture
def on_layout(launch, tmp_path):
    def on_layout(*arguments):
        (tmp_path / "board.txt").write_text(LAYOUT)
        return launch("--board", tmp_path / "board.txt", *arguments)

    return on_layout


def clearing_clicks(game):
    game, cells = copy.deepcopy(game), []
    for cell in safe_cells(game.layout):
        if not game.objection(Action.OPEN, cell):
            game.open(cell)
            cells.append(cell)
    return cells


def restart(window):
    games = len(window.log)
    window.send(window.to_point(window.geometry.restart.centre), click())
    window.wait(lambda: len(window.log) > games)
    window.wait_for_title("playing")


def open_a_corner(window):
    """The game after a first click that did not happen to win it."""
    while True:
        window.click_cells([(0, 0)])
        if not (game := window.wait_for_moves(1)).is_over:
            return game
        restart(window)


# Whole games


@pytest.mark.parametrize("mode", ["classic", "flags"])
@pytest.mark.parametrize(("difficulty", "size"), [("easy", (9, 9, 10)), ("hard", (16, 16, 40))])
def test_a_game_from_the_start_screen_is_won_restarted_and_lost(launch, mode, difficulty, size):
    window = launch()
    window.choose("expert", mode, difficulty, "play")
    window.wait_for_title("playing")
    icon = window.geometry.restart.inset(8, 8)
    icons = {window.pixels(icon)}

    game = open_a_corner(window)
    assert (game.rules.name, game.grid.rows, game.grid.cols, game.layout.mines) == (mode, *size)
    if mode == "flags":
        window.click_cells(mine_cells(game.layout), RIGHT)
    else:
        window.click_cells(clearing_clicks(game))
    window.wait_for_title("won")
    assert (window.log[0].result, window.log[0].assisted) == (Result.WON, False)
    icons.add(window.pixels(icon))

    restart(window)
    game = open_a_corner(window)
    mine = mine_cells(game.layout)[0]
    window.click_cells([mine])
    window.wait_for_title("lost")
    assert (window.log[0].result, window.log[0].game) == (Result.LOST, mode)
    assert window.colour_of(mine) == DARK.danger
    assert len(icons | {window.pixels(icon)}) == 3


def test_the_start_screen_shows_and_changes_the_grade_and_the_first_click(launch):
    window = launch("--logic", "medium", "--first-click", "safe")
    boxes = start_boxes(window.size)
    chips = [name for name in boxes if name.startswith(("logic_", "first_"))]
    lit = [name for name in chips if DARK.accent in window.colours(boxes[name])]
    assert lit == ["logic_medium", "first_safe"]
    window.choose("logic_any", "first_opening", "play")
    window.wait_for_title("playing")
    assert Memory.load().choice.logic is None
    assert window.game.first_click is FirstClick.OPENING


def test_flagging_every_cell_does_not_win_but_opening_every_safe_one_does(on_layout):
    window = on_layout()
    cells, counter = list(window.game.grid), window.geometry.counter
    window.click_cells(cells[:4], RIGHT)
    window.wait(lambda: DARK.flag in window.colours(window.geometry.cell_box(cells[3])))
    showing_zero = window.pixels(counter)
    window.click_cells(cells[4:], RIGHT)
    assert window.wait_for_moves(20).status is Status.PLAYING
    window.wait(lambda: window.pixels(counter) != showing_zero)

    window.click_cells(cells, RIGHT)
    window.click_cells(clearing_clicks(window.wait_for_moves(40)))
    window.wait_for_title("won")
    assert window.pixels(counter) == showing_zero


def test_a_wrong_last_flag_loses_a_flags_game(on_layout):
    window = on_layout("--mode", "flags")
    window.click_cells([(0, 0), (0, 4), (2, 3), (1, 1)], RIGHT)
    window.wait_for_title("lost")
    assert window.log[0].result is Result.LOST


@pytest.mark.parametrize(("side", "mines"), [(3, 8), (5, 21)])
def test_a_crowded_board_starts_with_a_safe_cell(launch, side, mines):
    window = launch("--rows", side, "--cols", side, "--mines", mines, "--first-click", "opening")
    window.click_cells([(1, 1)])
    assert shown(window.wait_for_moves(1))[1][1].isdigit()


def test_one_click_opens_the_largest_board(launch):
    window = launch("--rows", 100, "--cols", 100, "--mines", 1, "--seed", 1)
    window.send(keys("space"))
    window.wait_for_title("won")
    assert window.log[0].score == 9999


# The mouse


@pytest.mark.parametrize(
    "chord",
    [
        [down(LEFT), down(RIGHT), up(LEFT), up(RIGHT)],
        [down(RIGHT), down(LEFT), up(RIGHT), up(LEFT)],
        [click(MIDDLE)],
        [["keydown", "Shift_L"], click(LEFT), ["keyup", "Shift_L"]],
        [click(LEFT)],
    ],
    ids=["left and right", "right and left", "middle", "shift and left", "left"],
)
def test_each_way_to_chord_is_one_move(on_layout, chord):
    window = on_layout()
    window.send(window.to((0, 0)), click(RIGHT), window.to((0, 1)), click(), *chord)
    window.click_cells([(3, 4)], RIGHT)
    game = window.wait_for_moves(4)
    assert game.moves[2].action is Action.CHORD
    assert shown(game) == board("""
        F 1 . 1 #
        1 1 1 2 #
        # # # # #
        # # # # F
    """)


def test_the_click_and_a_half_flags_and_chords(on_layout):
    window = on_layout()
    window.click_cells([(1, 0)])
    window.send(window.to((0, 0)), down(RIGHT), window.to((1, 0)), click(LEFT), up(RIGHT))
    window.click_cells([(3, 4)], RIGHT)
    assert shown(window.wait_for_moves(4)) == board("""
        F 1 # # #
        1 1 # # #
        1 1 # # #
        # # # # F
    """)


def test_pressed_cells_rise_again_and_nothing_opens_off_the_board(on_layout):
    window = on_layout()
    for button, pressed in ((LEFT, (1, 1)), (MIDDLE, (2, 2))):
        window.send(window.to((1, 1)), down(button))
        window.wait(lambda cell=pressed: window.colour_of(cell) == DARK.opened)
        window.send(window.to_point((2, 2)), up(button))
        window.wait(lambda: DARK.opened not in window.colours(window.geometry.board.inset(1, 1)))
    window.send(window.to((0, 0)), down(LEFT), window.to((1, 0)), up(LEFT))
    assert window.wait_for_moves(1).moves[0].cell == (1, 0)


def test_a_chord_beside_a_wrong_flag_loses_and_the_loss_outlives_an_undo(on_layout):
    window = on_layout()
    window.send(window.to((1, 0)), click(), window.to((1, 1)), click(RIGHT))
    window.click_cells([(1, 0)], MIDDLE)
    window.wait_for_title("lost")
    assert window.game.fatal_move.action is Action.CHORD
    assert DARK.danger in window.colours(window.geometry.cell_box((1, 1)))

    window.send(keys("u"))
    window.wait_for_title("playing")
    assert [game.result for game in window.log] == [Result.LEFT, Result.LOST]


def test_a_chord_on_a_zero_opens_what_a_lifted_flag_had_stopped(on_layout):
    window = on_layout()
    window.send(window.to((1, 2)), click(RIGHT), window.to((0, 2)), click())
    window.send(window.to((1, 2)), click(RIGHT), window.to((0, 2)), click(MIDDLE))
    assert shown(window.wait_for_moves(4))[:2] == ["#1.1#", "#112#"]


def test_dragging_the_scroll_bars_reaches_the_last_cell_and_opens_nothing(launch):
    window = launch("--rows", 100, "--cols", 100, "--mines", 2000)
    where = window.geometry
    for axis in (0, 1):
        grip, corner = where.bar(axis).track.centre, (window.size[0] - 2, window.size[1] - 2)
        window.send(window.to_point(grip), down(LEFT), window.to_point(where.board.centre))
        window.send(window.to_point(corner), up(LEFT))
    window.send(window.to_point((where.board.right - 5, where.board.bottom - 5)), click(RIGHT))
    assert window.wait_for_moves(1).moves[0][:2] == (Action.FLAG, (99, 99))


# The keyboard


def test_a_game_is_chosen_won_and_left_with_rebound_keys_alone(launch):
    settings_file().write_text(
        '[keys]\nup = "w"\nleft = "a"\ndown = "s"\nright = "d"\nopen = "e"\nquit = "ctrl+x"\n'
    )
    window = launch()
    window.send(keys("e"))
    window.wait_for_title("playing")
    window.send(keys("space", "q", *"wwwwaaaa", "e"))
    game = window.wait_for_moves(1)
    assert game.start == (0, 0)
    here, typed = (0, 0), ""
    for cell in clearing_clicks(game):
        down_by, across = cell[0] - here[0], cell[1] - here[1]
        here, typed = cell, typed + "s" * down_by + "d" * across + "a" * -across + "e"
    window.send(keys(*typed, "ctrl+x"))
    window.finish()
    assert window.log[0].result is Result.WON


def test_a_broken_settings_file_is_shown_and_the_default_keys_apply(launch):
    settings_file().write_text('[keys]\nflag = "g"\nopen = space\n')
    window = launch()
    assert DARK.danger in window.colours(start_boxes(window.size)["message"])
    window.send(keys("Return", "g", "Left", "f"))
    assert window.wait_for_moves(1).moves[0][:2] == (Action.FLAG, (4, 3))


# Leaving and coming back


@pytest.mark.parametrize("way", ["pause", "minimise"])
def test_the_board_is_hidden_and_the_clock_stands_while_the_player_is_away(on_layout, way):
    window = on_layout()
    area, one = window.geometry.board, DARK.numbers[0]
    started = time.monotonic()
    window.click_cells([(1, 0)])
    window.wait(lambda: one in window.colours(area))
    window.send(keys("p") if way == "pause" else ["windowunmap", window.id])
    window.wait_for_title("paused")
    left = time.monotonic()
    if way == "minimise":
        window.send(["windowmap", "--sync", window.id], ["windowfocus", window.id])
    window.wait(lambda: DARK.card in window.colours(area))
    assert one not in window.colours(area)

    # The time away is the input here: a running clock would gain it.
    window.wait(lambda: time.monotonic() > left + 0.5)
    returned = time.monotonic()
    window.send(keys("p", "Right", "f"))
    ms = window.wait_for_moves(2).moves[1].ms
    assert ms / 1000 <= (left - started) + (time.monotonic() - returned)
    window.wait(lambda: one in window.colours(area))


def test_a_killed_game_continues_where_it_was(on_layout, launch):
    window = on_layout()
    window.send(window.to((0, 2)), click(), window.to((0, 0)), click(RIGHT))
    window.wait(lambda: DARK.flag in window.colours(window.geometry.cell_box((0, 0))))
    before = window.pixels(window.geometry.board)
    window.process.kill()
    window.process.wait()

    window = launch()
    window.choose("continue", can_continue=True)
    window.wait(lambda: window.pixels(window.geometry.board) == before)
    window.click_cells(clearing_clicks(window.game))
    window.wait_for_title("won")
    assert [game.result for game in window.log] == [Result.WON]


def test_continue_gives_the_newest_game_even_before_its_first_click(on_layout, launch):
    window = on_layout()
    window.click_cells([(1, 0)])
    window.send(keys("m"))
    window.wait_for_title("menu")
    window.choose("flags", "hard", "play", can_continue=True)
    window.wait_for_title("playing")
    window.process.send_signal(signal.SIGINT)
    window.finish()

    window = launch()
    window.send(keys("Return", "space"))
    game = window.wait_for_moves(1)
    assert (game.rules.name, game.grid.rows, len(window.log)) == ("flags", 16, 2)
    assert game.status is not Status.LOST


def test_ctrl_c_ends_an_idle_game_quietly_and_keeps_it(on_layout):
    window = on_layout()
    window.click_cells([(1, 0)])
    window.wait_for_moves(1)
    window.process.send_signal(signal.SIGINT)
    window.finish()
    assert len(window.game.moves) == 1


# Help


def test_a_hint_marks_a_safe_cell_and_a_copied_code_gives_the_same_game(on_layout):
    window = on_layout()
    window.click_cells([(0, 2)])
    window.send(keys("i"))
    cells = list(window.game.grid)
    marked = window.wait(lambda: [c for c in cells if window.colour_of(c) == DARK.accent])
    assert set(marked) <= set(safe_cells(Layout.parse(LAYOUT)))

    first = window.game
    window.send(keys("c", "v", "ctrl+v", "Return"))
    window.wait(lambda: len(window.log) == 2)
    assert (window.game.layout, window.game.start) == (first.layout, (0, 2))


def test_the_window_answers_while_a_board_is_being_made(launch):
    never_done = (
        "import threading, demine.cli, demine.session.sweep as s;"
        "s.Sweep.board_for = lambda *_: threading.Event().wait(); demine.cli.main()"
    )
    window = launch(
        "desktop", "--preset=easy", "--no-guess", command=[sys.executable, "-c", never_done]
    )
    window.send(keys("space", "F1"))
    window.wait_for_title("help")
    window.send(keys("q"))
    window.finish()
    assert not window.game.moves


# Screens


def test_cells_grow_with_a_high_resolution_screen_and_stay_sharp(launch):
    with virtual_screen(3840, 2160) as screen:
        window = launch("--preset", "expert", screen=screen)
        cell = window.geometry.cell_box((3, 3))
        assert cell.w >= 48
        across = cell._replace(y=cell.centre[1], h=1)
        window.wait(lambda: set(window.colours(across)) == {DARK.closed, DARK.ground})
        window.close()


def test_clicks_land_where_they_should_after_a_resize(on_layout):
    window = on_layout()
    window.resize(500, 560)
    small = GameGeometry((500, 560), 4, 5)
    window.wait(lambda: DARK.closed in window.colours(small.cell_box((0, 0))))
    window.click_cells([(3, 4)], RIGHT)
    assert window.wait_for_moves(1).moves[0].cell == (3, 4)


def test_no_display_is_one_line_that_suggests_the_terminal(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    if sys.platform != "linux":
        pytest.skip("this system always has a display")
    result = piped("desktop", env={"XDG_RUNTIME_DIR": ""})
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert "no display" in line
    assert "terminal" in line


def test_the_view_follows_the_bot_from_its_button_until_its_key_stops_it(launch):
    window = launch("--rows", 100, "--cols", 100, "--mines", 1500, "--seed", 1)
    window.wait_for_title("playing")
    where = window.geometry
    button, track = where.buttons["bot"], where.bar(1).track
    centred = window.pixels(track)
    window.send(window.to_point(button.centre), click(), window.to_point((1, 1)))
    window.wait(lambda: len(window.game.moves) >= 3)
    assert window.pixels(track) != centred
    assert window.colours(button).most_common(1)[0][0] == DARK.accent
    window.send(keys("z"))
    window.wait(lambda: DARK.accent not in window.colours(button))
    assert window.log[0].assisted
    assert not window.game.is_over
