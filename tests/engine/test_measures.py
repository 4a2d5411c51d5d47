import json

from demine.engine.layout import Layout
from demine.engine.measures import Measures, measures, performance
from tests.support.boards import game_on
from tests.support.programs import shared_data

TWO_OPENINGS = """
    . . . * . . .
    . . . . . . .
    . . . * . . .
"""


def test_known_layouts_have_their_measures():
    for line in shared_data("layouts.jsonl").read_text().splitlines():
        known = json.loads(line)
        layout = Layout.parse("\n".join(known["layout"]))
        assert measures(layout) == Measures(known["openings"], known["islands"], known["bbbv"])


def test_3bv_is_openings_and_numbers_that_touch_no_zero():
    assert measures(Layout.parse(TWO_OPENINGS)) == Measures(openings=2, islands=1, bbbv=3)


def test_an_unfinished_game_counts_what_it_solved_and_every_click():
    game = game_on(TWO_OPENINGS)
    game.open((0, 0))
    game.open((0, 4))
    game.open((1, 3))
    game.chord((1, 3))
    played = performance(game, ms=4000)
    assert (played.solved_bbbv, played.bbbv_per_second, played.efficiency) == (2, 0.5, 0.5)
