from collections import Counter
from random import Random
from statistics import mean, stdev

import pytest

from benchmarks.pacing import play_hand
from sabacc_tui.cardkit.moves import See, Stand
from sabacc_tui.catalog import begin
from sabacc_tui.engine.steps import Play
from sabacc_tui.games.sabacc.bots.levels import novice, regular
from sabacc_tui.games.sabacc.rules.view import Phase
from tests.helpers import dealt, play, setup

both = pytest.mark.parametrize("bot", [novice, regular])


def choices(bot, hand):
    view = hand.view(hand.waiting_for()[0])
    return Counter(str(bot(view, Random(seed))).split()[0] for seed in range(200))


@both
def test_a_bot_calls_with_a_sabacc(bot):
    assert choices(bot, play(dealt("ace-coins 8-coins", "1-coins 2-coins"), "1 check, 2 check")) == {"call": 200}


@both
def test_a_bot_goes_for_the_array(bot):
    hand = play(dealt("idiot 2-coins queen", "1-coins 4-coins 5-coins", call_turn=5), "1 check, 2 check")
    assert str(bot(hand.view(1), Random(0))) == "switch queen"


@both
def test_a_bot_mends_a_bomb_out(bot):
    assert choices(bot, play(dealt("ace-coins ace-flasks", "1-coins 2-coins"), "1 check, 2 check")) == {"switch": 200}


@both
def test_a_bot_bets_good_hands_and_sometimes_bluffs(bot):
    good, bad = (choices(bot, dealt(mine, "1-coins 2-coins")) for mine in ("ace-coins 8-coins", "1-flasks 4-flasks"))
    assert good["bet"] > 2 * bad["bet"] > 0


@both
@pytest.mark.parametrize(("mine", "move"), [("1-flasks 4-flasks", "fold"), ("ace-coins 8-coins", "see")])
def test_a_bot_sees_a_shove_only_with_a_good_hand(bot, mine, move):
    assert choices(bot, play(dealt("1-coins 2-coins", mine), "1 bet 297")) == {move: 200}


def test_a_regular_sees_a_cheap_first_bet():
    hand = dealt("1-coins 2-coins", "1-flasks 4-flasks", "5-coins 6-coins", call_turn=5, shift_on=(1, 2))
    assert choices(regular, play(hand, "1 bet 3"))["fold"] == 0


def test_a_regular_clearly_beats_a_novice():
    rng, winnings = Random(0), []
    for seat in (1, 2) * 400:
        bots = {seat: regular, 3 - seat: novice}
        hand = play_hand(setup([300, 300]), lambda view, rng, bots=bots: bots[view.seat](view, rng), rng)
        winnings.append(hand.result.seats[seat].credits - hand.result.seats[3 - seat].credits)
    assert mean(winnings) > 2 * stdev(winnings) / len(winnings) ** 0.5


def test_shoving_any_two_cards_loses_to_a_table_of_regulars():
    won = 0
    for seed in range(300):
        rng, hand = Random(seed), begin(setup([300] * 5))
        while not hand.result:
            if chance := hand.chance():
                hand.apply(chance.outcome(rng.randrange(chance.ways)))
                continue
            view = hand.view(hand.waiting_for()[0])
            if view.seat == 1 and view.phase is Phase.BETTING:
                move = view.wager(view.most_bet) if view.most_bet else See()
            else:
                move = Stand() if view.seat == 1 else regular(view, rng)
            hand.apply(Play(view.seat, move))
        won += hand.result.seats[1].credits - 300
    assert won < 0
