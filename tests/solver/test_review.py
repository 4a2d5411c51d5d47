from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demine.engine.deal import deal
from demine.engine.game import Game
from demine.engine.grid import label
from demine.engine.layout import Layout
from demine.engine.move import Action, Move
from demine.engine.record import Record
from demine.engine.rules import CAMPAIGN, CLASSIC, FLAGS
from demine.engine.size import Size
from demine.solver.review import Verdict, review
from tests.support.boards import mine_cells, safe_cells
from tests.support.positions import fitting_layouts

OPEN, FLAG, CHORD = Action
WALL = """
    . . . .
    . . . .
    * . . *
"""
CORNER = """
    . * . . . . . .
    . . . . . . . .
    . . . . . * . .
"""


def reviewed(drawing, *moves, rules=CLASSIC):
    timed = tuple(Move(*move) for move in moves)
    return review(Record(Layout.parse(drawing), timed, timed[-1].ms, rules))


def verdicts(found):
    return [judgement.verdict for judgement in found.judgements]


def test_the_protected_first_click_is_no_risk_but_one_on_a_given_layout_is():
    found = reviewed(CORNER, (OPEN, (0, 0)))
    assert (verdicts(found), found.survival) == ([Verdict.PROVEN], 1)
    found = review(replace(found.record, is_start_safe=False))
    assert (verdicts(found), found.survival) == ([Verdict.BEST_GUESS], pytest.approx(22 / 24))


def test_a_win_by_logic_is_skill_and_flags_and_wasted_clicks_are_not_judged():
    clicks = [(OPEN, (0, 0)), (OPEN, (0, 0)), (FLAG, (2, 0)), (CHORD, (1, 1))]
    found = reviewed(WALL, *clicks)
    assert [judgement.number for judgement in found.judgements] == [0, 3]
    assert found.summary == "Skill: you won without a single guess."


def test_opening_a_proven_mine_is_a_blunder_with_its_proof_and_a_better_move():
    found = reviewed(WALL, (OPEN, (0, 0)), (OPEN, (2, 3)))
    slip = found.judgements[-1]
    assert (slip.verdict, slip.risk, slip.proof_of_mine.cell) == (Verdict.BLUNDER, 1, (2, 3))
    assert f"Better: 3,{slip.better.cell[1] + 1}." in slip.comment
    assert found.summary.startswith("Your fault")


def test_a_guess_beside_a_clearly_safer_cell_is_risky_even_if_it_works():
    slip = reviewed(CORNER, (OPEN, (0, 0)), (OPEN, (1, 0))).judgements[-1]
    assert slip.verdict is Verdict.RISKY_GUESS
    assert (slip.risk, slip.best_risk) == pytest.approx((1 / 3, 1 / 20))


def test_losing_the_best_guess_is_bad_luck():
    found = reviewed(CORNER, (OPEN, (0, 0)), (OPEN, (2, 5)))
    assert found.summary.startswith("Bad luck, not your fault")


def test_taking_an_unavoidable_coin_flip_early_is_good_play():
    drawing = "* . * . . . . . . .\n. . * . . . . * . ."
    opening = [(OPEN, (0, 1)), (OPEN, (1, 1)), (OPEN, (0, 5)), (OPEN, (0, 3))]
    flip = reviewed(drawing, *opening, (OPEN, (1, 0))).judgements[-1]
    assert (flip.verdict, flip.risk, flip.best_risk) == (Verdict.BEST_GUESS, 0.5, 0)
    assert "50/50" in flip.comment


def test_a_coin_flip_that_a_safe_cell_might_settle_is_needless():
    moves = [(OPEN, (0, 0)), (OPEN, (0, 1)), (OPEN, (1, 1))]
    flip = reviewed(". . . .\n* . . .\n. . . *", *moves).judgements[-1]
    assert (flip.verdict, flip.risk, flip.better.risk) == (Verdict.NEEDLESS_GUESS, 0.5, 0)


def test_a_chord_that_must_hit_a_mine_is_a_blunder_though_no_one_cell_is_certain():
    drawing = ". * . . .\n* . . . .\n. . . . *"
    moves = [(OPEN, (0, 0)), (OPEN, (1, 1)), (FLAG, (2, 2)), (FLAG, (0, 2)), (CHORD, (1, 1))]
    assert verdicts(reviewed(drawing, *moves))[-1] is Verdict.BLUNDER


def test_a_loss_by_the_last_flag_is_the_players_fault():
    found = reviewed(WALL, (FLAG, (0, 0)), (FLAG, (0, 1)), rules=FLAGS)
    assert "last flag" in found.summary


def test_the_longest_hesitation_names_the_deduction_that_was_waiting():
    found = reviewed(WALL, (OPEN, (0, 0), 0), (OPEN, (2, 2), 9000), (OPEN, (2, 1), 9200))
    [pause] = found.hesitations
    assert (pause.number, pause.ms, found.missed) == (1, 9000, [pause.waiting.reason])


@given(st.integers(0, 9999), st.randoms(use_true_random=False))
def test_every_risk_is_the_share_of_layouts_that_the_move_would_lose(seed, chance):
    layout = deal(Size(3, 4, 3), seed)
    game, expected = Game(layout), []
    game.open(chance.choice(safe_cells(layout)))
    for _ in range(12):
        cell, before = chance.choice(list(layout.grid)), game.position
        action = (
            FLAG if cell in mine_cells(layout) or chance.random() < 0.2 else game.click_action(cell)
        )
        if game.play(Move(action, cell)) and action is not FLAG:
            reach = layout.grid.neighbours(cell) if action is CHORD else [cell]
            opened = {other for other in reach if not before.is_flagged(other)}
            layouts = fitting_layouts(before)
            expected.append(sum(bool(opened & mines) for mines in layouts) / len(layouts))
    judgements = review(Record(layout, tuple(game.moves), 0)).judgements[1:]
    assert [judgement.risk for judgement in judgements] == pytest.approx(expected)
    for judgement, risk in zip(judgements, expected, strict=True):
        assert (judgement.verdict is Verdict.PROVEN) == (risk == 0)
        assert (judgement.verdict is Verdict.BLUNDER) == (risk == 1)


def test_a_last_flag_on_one_side_of_a_coin_flip_is_a_guess_like_any_other():
    drawing = ". . . .\n. . . *"
    won = reviewed(drawing, (OPEN, (0, 0)), (FLAG, (1, 3)), rules=FLAGS)
    lost = reviewed(drawing, (OPEN, (0, 0)), (FLAG, (0, 3)), rules=FLAGS)
    assert (won.survival, lost.survival) == pytest.approx((0.5, 0.5))
    assert won.summary.endswith("your one guess was sound.")
    assert lost.summary.startswith("Bad luck")


def test_a_cell_that_the_campaigns_counter_has_cleared_is_proven():
    moves = [(OPEN, (0, 0)), (FLAG, (1, 0)), (FLAG, (1, 0)), (OPEN, (1, 0))]
    assert verdicts(reviewed(CORNER, *moves, rules=CAMPAIGN))[-1] is Verdict.PROVEN
    assert verdicts(reviewed(CORNER, *moves))[-1] is Verdict.RISKY_GUESS


@given(st.integers(0, 9999), st.randoms(use_true_random=False))
def test_a_slips_comment_names_the_same_safe_cell_as_its_whole_hint(seed, chance):
    layout = deal(Size(7, 7, 9), seed)
    cells = chance.sample(safe_cells(layout), 25)
    for slip in review(Record(layout, tuple(Move(OPEN, cell) for cell in cells), 0)).judgements:
        if slip.verdict is Verdict.NEEDLESS_GUESS:
            assert slip.better.cell == slip.better_cell
            assert slip.better_cell in slip.sight.analysis.safe
            assert f"Better: {label(slip.better_cell)}." in slip.comment
            assert label(slip.better_cell) in slip.comment.rpartition(", so ")[2]


def test_a_slips_comment_and_its_highlights_give_the_same_proof():
    compared = 0
    for seed in range(8):
        layout = deal(Size(12, 12, 25), seed)
        moves = tuple(Move(OPEN, cell) for cell in safe_cells(layout)[::-3])
        for slip in review(Record(layout, moves, 0)).judgements:
            if slip.verdict is Verdict.NEEDLESS_GUESS:
                assert slip.comment.endswith(slip.better.brief)
                compared += 1
    assert compared > 20
