from collections import Counter
from random import Random

import pytest

from sabacc_tui.cardkit.stakes import Ante
from sabacc_tui.catalog import begin
from sabacc_tui.games.sabacc.bots.baselines import BASELINES
from sabacc_tui.games.sabacc.rules.cards import DECK
from tests.helpers import dealt, play, positions, random_setup

RIVAL = "1-staves 4-staves"


def holding(*values):
    deck = list(DECK)
    return " ".join(str(deck.pop([card.value for card in deck].index(value))) for value in values)


def choices(name, hand):
    view = hand.view(hand.waiting_for()[0])
    return Counter(str(BASELINES[name](view, Random(seed))) for seed in range(300))


def bets(name, values, steps="1 check", **rules):
    return choices(name, play(dealt(RIVAL, holding(*values), **rules), steps))


@pytest.mark.parametrize(
    ("name", "values", "moves"),
    [
        ("threshold", (7, 7), "draw"),
        ("threshold", (7, 8), "stand,call"),
        ("threshold", (-8, -15), "call"),
        ("threshold", (15, 15), "draw"),
        ("threshold", (-17, -14), "stand"),
        ("stack", (9, 8), "draw"),
        ("stack", (9, 9), "call"),
        ("stack", (12, 12), "stand"),
        ("stack", (12, 13), "draw"),
        ("stack", (15, 15), "stand"),
        ("station", (-8, -15), "draw"),
        ("station", (7, 7), "call"),
        ("station", (12, 12), "stand"),
        ("switcher", (15, 8), "call"),
        ("shover", (1, 2), "draw"),
        ("trapper", (15, 14), "switch ace-sabers"),
        ("patient", (7, 7), "switch 7-sabers"),
        ("patient", (7, 8), "call"),
        ("rock", (15, 14), "switch ace-sabers"),
        ("random", (5, 6), "stand,draw,call,switch 5-sabers,switch 6-sabers"),
    ],
)
def test_the_draw_phase(name, values, moves):
    assert set(bets(name, values, "1 check, 2 check, 1 stand")) == set(moves.split(","))


@pytest.mark.parametrize(
    ("name", "values", "rival", "moves"),
    [
        ("threshold", (15, 8), "check", {f"bet {15 * antes}" for antes in range(1, 8)}),
        ("threshold", (9, 9), "bet 3", {f"raise {3 * antes}" for antes in range(1, 8)}),
        ("threshold", (12, 13), "bet 3", {"see"}),
        ("threshold", (13, 13), "bet 3", {"fold"}),
        ("threshold", (13, 13), "check", {"check"}),
        ("stack", (15, 8), "check", {"bet 117"}),
        ("stack", (9, 9), "check", {"bet 57"}),
        ("stack", (9, 8), "bet 9", {"see"}),
        ("stack", (9, 9), "bet 12", {"fold"}),
        ("stack", (8, 8), "bet 3", {"fold"}),
        ("stack", (12, 12), "bet 3", {"fold"}),
        ("stack", (15, 8), "bet 297", {"see"}),
        ("station", (7, 8), "bet 3", {"raise 9"}),
        ("station", (-8, -15), "bet 99", {"see"}),
        ("switcher", (15, 8), "check", {"check"}),
        ("shover", (1, 2), "bet 3", {"raise 294"}),
        ("trapper", (15, 6), "check", {"bet 297"}),
        ("trapper", (15, 5), "bet 3", {"see"}),
        ("trapper", (15, 5), "bet 6", {"fold"}),
        ("lurker", (15, 6), "check", {"bet 3"}),
        ("lurker", (1, 4), "check", {"bet 3"}),
        ("lurker", (15, 5), "check", {"check"}),
        ("lurker", (15, 6), "bet 6", {"raise 18"}),
        ("lurker", (15, 4), "bet 6", {"see"}),
        ("lurker", (15, 3), "bet 6", {"fold"}),
        ("patient", (15, 8), "check", {"bet 12"}),
        ("patient", (15, 7), "bet 30", {"see"}),
        ("patient", (15, 6), "bet 30", {"fold"}),
        ("builder", (1, 2), "bet 99", {"see"}),
        ("overbettor", (15, 7), "check", {"bet 30"}),
        ("rock", (15, 7), "check", {"check"}),
        ("rock", (15, 6), "bet 3", {"fold"}),
        ("minraiser", (15, 7), "bet 30", {"raise 3"}),
        ("bluffer", (1, 2), "check", {"bet 297"}),
        ("bluffer", (1, 2), "bet 3", {"fold"}),
        ("random", (1, 2), "check", {"check", "bet 3", "bet 6", "bet 9", "bet 12"}),
    ],
)
def test_the_betting(name, values, rival, moves):
    assert set(bets(name, values, f"1 {rival}")) == moves


def test_chances_are_as_stated():
    assert 170 < bets("threshold", (5, 5))["check"] < 230
    answers = bets("random", (5, 5), "1 bet 3")
    assert 70 < answers["see"] < 130
    assert 70 < answers["fold"] < 130


def test_a_baseline_wagers_once_a_phase_within_the_limit_and_waits_for_the_call_turn():
    assert set(bets("station", (9, 9), "1 check, 2 bet 9, 1 raise 3")) == {"see"}
    assert set(bets("shover", (9, 9), bet_limit=15)) == {"bet 15"}
    assert set(bets("trapper", (15, 8), call_turn=2)) == {"check"}
    assert set(bets("station", (9, 9), "1 check, 2 check, 1 stand", call_turn=2)) == {"stand"}


def test_a_builder_wagers_a_chip_with_anything_four_times_a_phase_while_that_is_cheap():
    assert set(bets("builder", (1, 2), "1 bet 30", call_turn=5)) == {"raise 3"}
    assert set(bets("builder", (1, 2), "1 bet 33", call_turn=5)) == {"see"}
    assert set(bets("builder", (1, 2), "1 bet 3" + ", 2 raise 3, 1 raise 3" * 4, call_turn=5)) == {"see"}


def test_every_move_is_legal_and_keeps_the_ante():
    rng = Random(0)
    for _ in range(30):
        for hand in positions(begin(random_setup(rng)), rng):
            for view in map(hand.view, hand.waiting_for()):
                for bot in BASELINES.values():
                    move = bot(view, rng)
                    assert view.refusal(move) is None
                    assert not isinstance(move, Ante) or move.amount == hand.setup.ante
