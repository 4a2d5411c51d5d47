import weakref

from demine.arena.players import load_player
from demine.arena.terms import Terms
from demine.engine.deal import FirstClick
from demine.engine.size import PRESETS


def test_a_batchs_player_and_its_search_tables_go_without_waiting_for_the_collector():
    player = load_player("default", Terms(("default",), PRESETS["mini"], FirstClick.SAFE, 0))
    player.wins(0)
    gone = weakref.ref(player)
    del player
    assert gone() is None
