import time
from contextlib import closing

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from demine.engine.deal import deal
from demine.engine.game import Game
from demine.engine.layout import Layout
from demine.engine.move import Action, Move
from demine.engine.rules import CLASSIC, RULES
from demine.engine.size import PRESETS, Size
from demine.formats.share_code import encode
from demine.session.choice import Choice
from demine.session.dealing import Dealing
from demine.session.hosted import MAX_COMMANDS, Command, Control, HostedGame, first_state
from demine.session.lobby import Lobby
from demine.store import rows, schema
from demine.store.database import Database
from demine.store.entry import Result, Summary
from demine.store.games import Store
from demine.store.hosted import Change, HostedStore
from demine.store.upgrade import upgrade

EXPERT = Choice(PRESETS["expert"], no_guess=False)
SMALL = Size(4, 5, 4)
CELLS = st.sampled_from(list(SMALL.grid))
MOVES = st.builds(Move, st.sampled_from(Action), CELLS)


@pytest.fixture
def store(address):
    with closing(HostedStore(address)) as store:
        yield store


def obey(store, game_id, *commands, now=0.0):
    with store.ledger([game_id]) as ledger:
        game = HostedGame(ledger, game_id, "ann", now or time.time())
        game.obey(game.commands, commands)
        game.save()
    return game


def view(game):
    return game.faces(), game.status, game.counter, game.points, game.flags


@given(st.sampled_from(list(RULES.values())), st.integers(0, 99), st.lists(MOVES, min_size=15))
def test_a_game_taken_up_midway_goes_on_as_its_replay_does(rules, seed, moves):
    whole = Game(deal(SMALL, seed), rules)
    for move in moves:
        is_spared = move.action is Action.OPEN and whole.layout.is_mine(move.cell) and seed % 4
        if whole.is_over or is_spared:
            continue
        faces, start = whole.position.faces, whole.start
        changed = list(whole.play(move))
        if start:
            midway = Game.midway(whole.layout, rules, faces, start)
            assert list(midway.play(move)) == changed
            assert view(midway) == view(whole)


def test_a_stored_game_plays_and_undoes_as_one_in_memory(store):
    commands = st.builds(Command, st.sampled_from([*Action, Control.UNDO]), CELLS)

    @given(st.integers(0, 99), st.lists(st.lists(commands, min_size=1, max_size=4), min_size=4))
    def check(seed, requests):
        dealing = Dealing(seed=seed)
        mirror = dealing.new_game(SMALL, CLASSIC)
        game_id = store.add(first_state("ann", mirror, dealing, time.time()))
        taken = 0
        for request in requests:
            hosted = obey(store, game_id, *request)
            for action, cell in request[: hosted.commands - taken]:
                if action is Action.OPEN:
                    mirror.play(Move(mirror.click_action(cell), cell))
                elif action is not Control.UNDO:
                    mirror.play(Move(action, cell))
                elif mirror.status != "won":
                    mirror.undo()
            assert hosted.commands > taken
            taken = hosted.commands
            assert view(hosted.game) == view(mirror)
        with store.ledger([game_id]) as ledger:
            assert [move[:2] for move in ledger.moves(game_id)] == [m[:2] for m in mirror.moves]

    check()


def test_quick_moves_do_not_slow_the_clock_and_it_never_runs_backwards(store):
    game_id = Lobby(store).start("ann", EXPERT)
    obey(store, game_id, Command(Action.OPEN, (0, 0)), now=1000.0)
    for step in range(1, 51):
        game = obey(store, game_id, Command(Action.FLAG, (9, 9)), now=1000 + step * 0.0019)
    assert game.ms in (94, 95)
    assert obey(store, game_id, Command(Action.FLAG, (9, 9)), now=999.0).ms == game.ms
    assert obey(store, game_id, now=1001.0).ms in (999, 1000)


def test_a_game_has_a_last_move(store):
    game_id = Lobby(store).start("ann", EXPERT)
    assert obey(store, game_id, *[Command(Control.PAUSE)] * MAX_COMMANDS).commands == MAX_COMMANDS
    with store.ledger([game_id]) as ledger, pytest.raises(ValueError, match="at most 50,000 moves"):
        HostedGame(ledger, game_id, "ann", 0).obey(MAX_COMMANDS, [Command(Control.PAUSE)])


def test_only_old_games_that_nobody_played_are_cleaned_up(store, address):
    lobby, code = Lobby(store), encode(Layout.parse(".*.\n..."), (0, 0))
    dropped = [lobby.start("ann", EXPERT), lobby.start_shared("ann", code, CLASSIC)]
    kept = [lobby.start("ann", EXPERT), lobby.start_daily("ann")]
    obey(store, kept[0], Command(Action.FLAG, (0, 0)))
    with closing(Store(address)) as log:
        kept.append(log.add(Summary("classic", "mini", Result.LEFT, 8, 8, 0), {}, []).id)
        lobby.tidy()
        assert len(list(log.history())) == len(dropped + kept)
        store.drop_untouched(before=time.time() + 1)
        assert sorted(entry.receipt.id for entry in log.history()) == kept


def test_one_players_many_wins_do_not_crowd_out_the_others(store):
    new = first_state("", Game(deal(SMALL, 1)), Dealing(), now=0)
    for player, ms in [("ann", 1)] * 210 + [("bo", 3), ("cy", 2)]:
        summary = Summary("classic", "mini", Result.WON, 8, 8, ms, merit=ms)
        store.add(Change(summary, new.hosting._replace(player=player), {}, []))
    for player in ("ann", "bo", "cy"):
        store.rename(player, player.title())
    assert store.leaders("classic", "mini", 2) == [("ann", "Ann", 1), ("cy", "Cy", 2)]


def test_a_store_from_before_the_web_game_opens_whole(address):
    summary = Summary("classic", "mini", Result.LEFT, 8, 8, 1234, 5, "Zoë")
    setup, moves = {"layout": "*.\n.."}, [Move(Action.OPEN, (1, 1), 7), Move(Action.FLAG, (0, 0))]
    is_url = isinstance(address, str)
    url = address.replace("://", "+psycopg://") if is_url else f"sqlite:///{address}"
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        upgrade(connection, "0001")
        assert "hosted" not in sa.inspect(connection).get_table_names()
        rows.insert_game(connection, rows.game_row(summary, 3), setup, moves)

    with closing(HostedStore(address)) as store, closing(Store(address)) as log:
        obey(store, Lobby(store).start("ann", EXPERT), Command(Action.FLAG, (0, 0)))
        saved = log.latest(["classic"])
        assert (saved.entry.summary, saved.setup, saved.moves) == (summary, setup, moves)
    with closing(Database(address)) as database, database.reading() as connection:
        assert connection.scalar(sa.text("SELECT * FROM alembic_version")) == schema.VERSION
