from collections import Counter
from itertools import chain
from random import Random

import pytest

from sabacc_tui.cardkit.corellian_deck import DECK
from sabacc_tui.cardkit.dealing import Reshuffled
from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.catalog import begin
from sabacc_tui.engine.steps import Die, Illegal, Play, Roll
from sabacc_tui.games.spike.bots.odds import move_odds
from sabacc_tui.games.spike.rules.steps import Gain, Replace
from tests.games.spike.dealing import dealt, to_showdown
from tests.helpers import play, random_step, setup


def test_the_worst_case_for_the_deck_loses_no_card_and_the_count_covers_the_deck():
    """Eight seats that always draw, and dice that often double."""
    reshuffles = Counter()
    for seed in range(25):
        rng, hand = Random(seed), begin(setup([300] * 8, "spike"))
        while not hand.result:
            if isinstance(hand.chance(), Die):
                step = Roll(rng.choice((1, 1, 1, 2)))
            elif hand.chance() or hand.phase == "Ante":
                step = random_step(hand, rng)
            else:
                view = hand.view(*hand.waiting_for())
                move = view.safe_move() if view.betting else rng.choice((Gain(), Gain(), Replace(view.cards[0])))
                step = Play(view.seat, move)
                assert sorted([*hand.deck, *hand.discards, *chain(*hand.cards.values())]) == sorted(DECK)
                if not view.betting:
                    draws = next(odds.draws for odds in move_odds(view) if odds.move == move)
            hand.apply(step)
            if isinstance(step, Play) and isinstance(step.move, Gain | Replace):
                assert Counter(card.value for card in hand.deck if card.suit) <= Counter(draws)
            if isinstance(hand.events[-1], Reshuffled):
                reshuffles[hand.phase] += 1
                assert len(hand.discards) == (1 if hand.phase == "Cards" else 0)
    assert reshuffles["Cards"] and reshuffles["Dice"]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("1 check", "The cards come first"),
        ("2 gain", "It's Seat1's move"),
        ("1 swap +10-circles", "You don't hold the \\+10 of circles"),
        ("1 replace 5-circles", "There is no card called"),
        ("1 gain, deal 1 +10-circles", "The deck doesn't hold"),
        ("1 stand, 2 stand, 1 gain", "This round's cards are played"),
        ("1 stand, 2 stand, 1 bet 18", "The house limit is 15"),
        ("1 stand, 2 stand, 1 check, 2 check, roll 7", "A d6 can't show 7"),
    ],
)
def test_an_illegal_step_says_why(steps, reason):
    with pytest.raises(Illegal, match=reason):
        play(dealt((5, 2), (3, 4), bet_limit=15), steps)


def test_a_fee_goes_as_far_as_credits_and_leaves_the_seat_all_in():
    hand = play(dealt((5, 2), (3, 4), credits=[9, 300], spike_fee=6), "1 swap +5-circles, 2 stand")
    assert (hand.report()["credits"], hand.report()["sabacc_pot"]) == ([0, 294], 9)
    assert isinstance(hand.chance(), Die)
    assert play(hand, "roll 1, roll 2, 1 gain").report()["sabacc_pot"] == 9


def test_a_fold_wins_the_hand_pot_unseen_and_leaves_the_sabacc_pot():
    hand = play(dealt((5, -5), (3, 4)), "1 stand, 2 stand, 1 bet 30, 2 fold")
    assert (hand.report()["credits"], hand.result.sabacc_pot) == ([300, 294], 6)
    assert hand.result.seats[1].summary == "won 6 unseen"


def test_each_pot_has_its_own_blind_draw_and_the_main_pots_winner_takes_the_sabacc_pot():
    hand = dealt((5, -5), (5, -5), (5, -5), credits=[6, 300, 300])
    to_showdown(play(hand, "1 stand, 2 stand, 3 stand, 2 bet 30, 3 see"))
    play(hand, "blind 1 +2-circles, blind 2 +2-squares, blind 3 -2-circles, blind 1 sylop, blind 2 +1-circles")
    play(hand, "blind 2 +9-circles, blind 3 -8-circles")
    awards = [(event.pot, event.shares) for event in hand.events if isinstance(event, Awarded)]
    assert awards == [("the main pot", {1: 9}), ("a side pot", {3: 60}), ("the Sabacc pot", {1: 9})]
    assert "blind 2 +9-circles" in hand.steps_seen_by(1) and "deal 2 ?" in hand.steps_seen_by(1)


def test_a_zero_that_wins_only_a_side_pot_or_loses_takes_no_sabacc_pot():
    hand = dealt((1, -1), (5, -5), (7, -7), credits=[6, 300, 300])
    to_showdown(play(hand, "1 stand, 2 stand, 3 stand, 2 bet 30, 3 see"))
    assert [ending.won for ending in hand.result.seats.values()] == [18, 60, 0]


def test_only_a_named_hand_bears_a_grudge_for_losing():
    hand = dealt((1, -1), (5, -5), (2, 6))
    endings = to_showdown(play(hand, "1 stand, 2 stand, 3 gain, deal 3 -8-circles")).result.seats
    assert [ending.bad_beat for ending in endings.values()] == [False, True, False]
    assert [(ending.tally["sabacc"], "named" in ending.tally) for ending in endings.values()] == [
        (1, True), (1, True), (1, False),
    ]  # fmt: skip
