import random
from contextlib import closing

import pygame
import pytest

from demine.engine.face import CLOSED
from demine.engine.layout import Layout
from demine.engine.move import Action
from demine.engine.size import Size
from demine.frontends.desktop.app import App
from demine.frontends.desktop.tiles import Look, tile
from demine.frontends.desktop.window import Window
from demine.session.choice import Choice
from demine.session.dealing import Dealing
from demine.session.keeper import Keeper
from demine.session.marks import Mark
from demine.session.theme import DARK


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with closing(Window()) as window:
        yield window


@pytest.fixture
def app(window):
    with Keeper() as keeper:
        yield App(window, keeper)


def button(app, kind, number, at):
    app.handle(pygame.Event(kind, button=number, pos=at))


def act_at_random(app, chance):
    at = chance.randrange(app.size[0]), chance.randrange(app.size[1])
    roll = chance.random()
    if roll < 0.55:
        kind = chance.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
        button(app, kind, chance.choice([1, 1, 2, 3]), at)
    elif roll < 0.6:
        app.screen.wheel(0, chance.choice([-1, 1]), chance.random() < 0.5)
    else:
        keys = [*"iiooupfhjkl+-?bv7", "space", "space", "tab", "escape", "escape"]
        app.screen.key(chance.choice(keys), False)


@pytest.mark.parametrize("size", [Size(2, 2, 1), Size(9, 9, 10), Size(60, 60, 500)], ids=str)
def test_redrawing_only_the_changes_gives_the_same_picture(app, window, size):
    chance = random.Random(1)
    app.start(Choice(size), Dealing(seed=1))
    for _ in range(150):
        act_at_random(app, chance)
        app.table.collect()
        app.table.sweep.clock.stop()
        app.draw()
        patched = window.surface.get_buffer().raw
        app.handle(pygame.Event(pygame.WINDOWEXPOSED))
        app.draw()
        is_the_same = window.surface.get_buffer().raw == patched
        assert is_the_same


@pytest.mark.parametrize("size", [Size(9, 9, 10), Size(60, 60, 500)], ids=str)
def test_redrawing_only_the_changes_gives_the_same_review(app, window, size):
    chance = random.Random(1)
    app.start(Choice(size), Dealing(seed=1))
    game = app.table.game
    for cell in chance.sample(list(game.grid), 12):
        if game.start is None or not game.layout.is_mine(cell):
            app.table.play(Action.OPEN, cell)
    app.table.play(Action.OPEN, next(filter(game.layout.is_mine, game.grid)))
    app.screen.key("r", False)
    review, steps = app.screen, set()
    for _ in range(60):
        keys = [*"hjklo+-", "pageup", "pagedown", "home", "end", "tab"]
        review.key(chance.choice(keys), False)
        app.draw()
        while review.study.is_busy:
            app.step()
        steps.add(review.study.step)
        patched = window.surface.get_buffer().raw
        app.handle(pygame.Event(pygame.WINDOWEXPOSED))
        app.draw()
        is_the_same = window.surface.get_buffer().raw == patched
        assert is_the_same
    assert len(steps) > 3


def test_a_chord_that_slides_onto_the_restart_icon_does_not_restart(app):
    app.start(Choice(), Dealing(seed=1))
    game, where = app.table.game, app.screen.geometry
    button(app, pygame.MOUSEBUTTONDOWN, 3, where.board.centre)
    button(app, pygame.MOUSEBUTTONDOWN, 1, where.restart.centre)
    button(app, pygame.MOUSEBUTTONUP, 1, where.restart.centre)
    assert app.table.game is game


def test_a_new_game_keeps_the_zoom_and_centres_the_cursor(app):
    large = Choice(Size(100, 100, 2000))
    app.start(large)
    usual = app.screen.geometry.side
    app.screen.key("+", False)
    zoomed = app.screen.geometry.side
    for begin in (lambda: app.start(large), lambda: app.screen.activate("restart")):
        app.screen.wheel(5, 5, False)
        begin()
        where = app.screen.geometry
        assert where.side == zoomed > usual
        assert where.cell_at(where.board.centre) == app.table.cursor


def test_hint_odds_bot_and_pause_are_no_buttons_once_the_game_is_over(app):
    layout = Layout.parse("* .\n. .")
    app.start(Choice(layout.size), Dealing(layout=layout))
    before = set(app.screen.controls())
    app.table.play(Action.OPEN, (0, 0))
    assert before - set(app.screen.controls()) == {"hint", "odds", "bot", "pause"}


@pytest.mark.parametrize(("mark", "percent"), [(Mark.SAFE, 0), (Mark.MINE, 100)])
def test_a_hints_marks_show_through_the_odds(window, mark, percent):
    alone, with_odds = (tile(32, DARK, CLOSED, Look(mark, percent=p)) for p in (None, percent))
    assert alone.get_buffer().raw == with_odds.get_buffer().raw
