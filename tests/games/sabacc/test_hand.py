import tomllib
from collections import Counter
from random import Random

import pytest

from sabacc_tui.cardkit.moves import Fold, See, Stand
from sabacc_tui.catalog import begin
from sabacc_tui.engine.steps import Illegal
from sabacc_tui.games.sabacc.rules.cards import DECK
from sabacc_tui.games.sabacc.rules.steps import Call
from sabacc_tui.storage.records import BadStep, read_record
from tests.helpers import RECORDS, cards, dealt, play, positions, random_setup, setup


def credits(hand):
    return hand.report()["credits"]


# Kessel's records name only some of its keys, and have a test of their own.
@pytest.mark.parametrize(
    "file", sorted({*RECORDS.glob("*.toml")} - {*RECORDS.glob("kessel-*")}), ids=lambda file: file.stem
)
def test_a_worked_record_ends_as_it_expects(file):
    try:
        hand = read_record(file).replay()
        found = {"finished": bool(hand.result), "waiting_for": list(hand.waiting_for()), **hand.report()}
    except BadStep as fault:
        found = {"step": fault.number}
    assert found == tomllib.loads(file.read_text())["expect"]


def test_cards_and_credits_are_all_somewhere_at_every_step():
    for seed in range(40):
        rng = Random(seed)
        table = random_setup(rng)
        for hand in positions(begin(table), rng):
            held = [card for seat in hand.cards.values() for card in seat] + [hand.switched] * bool(hand.switched)
            assert Counter(held + hand.deck + hand.discards) == Counter(DECK)
            before = table.sabacc_pot + sum(seat.credits for seat in table.seats)
            assert sum(credits(hand)) + hand.pots.hand_pot + hand.pots.sabacc_pot == before


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("1 fold", "check is free"),
        ("1 see", "Nobody has bet"),
        ("1 raise 3", "Nobody has bet"),
        ("1 bet 0", "multiple of 3"),
        ("1 bet 4", "multiple of 3"),
        ("1 bet 18", "limit is 15"),
        ("1 bet 15, 2 raise 15", "only 12"),
        ("1 bet 3, 2 check", "bet to answer"),
        ("2 check", "Seat1's move"),
        ("1 draw", "betting comes first"),
        ("1 check, 2 check, 1 bet 3", "betting is done"),
        ("1 check, 2 check, 1 switch star", "don't hold"),
        ("1 check, 2 check, 1 draw, deal 1 2-coins", "doesn't hold"),
        ("1 bet 3, 2 fold, 1 stand", "over"),
    ],
)
def test_an_illegal_step_is_refused_with_its_reason(steps, reason):
    with pytest.raises(Illegal, match=reason):
        play(dealt("1-coins", "2-coins", credits=[300, 30], bet_limit=15), steps)


@pytest.mark.parametrize(("hand", "antes"), [(1, [6]), (2, [6, 9])])
def test_after_the_first_hand_the_dealer_may_raise_the_ante_by_3(hand, antes):
    assert [move.amount for move in begin(setup([30, 30], ante=6, hand=hand)).view(2).moves()] == antes


def test_the_bet_limit_is_on_top_of_what_is_owed():
    hand = play(dealt("1-coins", "2-coins", bet_limit=15), "1 bet 15, 2 raise 15")
    assert (credits(hand), hand.view(1).to_see) == ([282, 267], 15)


def test_a_short_ante_wins_only_what_it_matched():
    hand = dealt("9-coins", "5-coins", "4-coins", credits=[3, 30, 30], ante=9)
    assert credits(play(hand, "2 check, 3 check, 1 call")) == [9, 33, 21]


def test_an_unmatched_ante_goes_back_with_no_move_made():
    hand = dealt("9-coins", "5-coins", credits=[3, 30], ante=9)
    assert (credits(hand), hand.pots.hand_pot, hand.waiting_for()) == ([0, 27], 6, (1,))


def test_the_sabacc_ante_is_paid_second_as_far_as_credits_go():
    hand = dealt("1-coins", "2-coins", "3-coins", credits=[3, 6, 30], sabacc_ante=6)
    assert (credits(hand), hand.pots.hand_pot, hand.pots.sabacc_pot) == ([0, 0, 21], 9, 9)


def test_seeing_with_too_little_is_all_in_and_the_rest_goes_back():
    hand = play(dealt("1-coins", "2-coins", credits=[300, 12]), "1 bet 90, 2 see")
    assert (credits(hand), hand.pots.hand_pot) == ([288, 0], 24)
    assert credits(play(hand, "1 stand, 2 draw, deal 2 5-coins, 1 stand, 2 call")) == [288, 24]


def test_against_all_in_rivals_a_seat_may_only_see_or_fold():
    assert play(dealt("1-coins", "2-coins", credits=[12, 300]), "1 bet 9").view(2).moves() == [See(), Fold()]


def test_the_last_seat_in_wins_unseen_even_with_a_bomb_out():
    hand = play(dealt("idiot", "9-coins", pot=30), "1 bet 9, 2 fold")
    assert (credits(hand), hand.pots.sabacc_pot, hand.view(2).places[1].shown) == ([303, 297], 30, ())


def test_a_side_pot_of_bombed_hands_reaches_the_sabacc_winner_with_the_penalties():
    hand = dealt("ace-coins 8-coins", "ace-flasks 9-coins", "star demise", credits=[3, 30, 30])
    assert credits(play(hand, "2 bet 6, 3 see, 1 call")) == [9 + 12 + 6, 18, 18]


def test_the_hand_pot_penalty_goes_only_as_far_as_credits():
    hand = dealt("5-coins", "idiot", "idiot", credits=[30, 30, 12], bomb_out_penalty="hand-pot")
    play(hand, "1 bet 3, 2 see, 3 see, 1 call")
    assert (credits(hand), hand.pots.sabacc_pot) == ([42, 6, 0], 24)


def test_the_house_calls_after_the_last_turn_and_its_shift():
    hand = play(dealt("9-coins", "2-coins", max_turns=1, shift_on=(1,)), "1 check, 2 check, 1 stand, 2 stand")
    assert not hand.result
    assert credits(play(hand, "roll 1, shift 1 9-coins, shift 2 2-coins")) == [297, 303]


def test_any_time_shifts_roll_a_die_sized_by_the_seats_in():
    hand = dealt("1-coins", "2-coins", "3-coins", shift_on=(1,), shift_timing="any-time")
    assert play(hand, "1 bet 3").chance().ways == 36
    assert play(hand, "roll 36, 2 fold").chance().ways == 24
    assert play(hand, "roll 1, shift 1 1-coins, shift 3 3-coins").report()["totals"] == [3, 2, 1]
    assert play(hand, "3 fold").result


def test_with_no_shift_faces_nothing_is_rolled():
    assert play(dealt("1-coins", "2-coins", shift_timing="any-time"), "1 check").waiting_for() == (2,)


def eight_seats_with_no_deck(switch_first):
    hand = play(begin(setup([3] * 8, shift_on=(), call_turn=1)), "8 ante 3")
    while hand.deck:
        if chance := hand.chance():
            hand.apply(chance.outcome(0))
        else:
            (seat,) = hand.waiting_for()
            play(hand, f"{seat} switch 1-sabers" if switch_first and not hand.discards else f"{seat} draw")
    return hand, hand.waiting_for()[0]


def test_with_no_deck_and_no_discards_a_seat_can_only_stand_or_call():
    hand, seat = eight_seats_with_no_deck(switch_first=False)
    assert hand.view(seat).moves() == [Stand(), Call()]


def test_the_discards_become_the_deck_without_the_card_being_switched():
    hand, seat = eight_seats_with_no_deck(switch_first=True)
    thrown = hand.cards[seat][0]
    assert play(hand, f"{seat} switch {thrown}").deck == cards("1-sabers")
    assert play(hand, f"deal {seat} 1-sabers").discards == [thrown]


@pytest.mark.parametrize("stacks", [[30, 30, 0], [0, 30]])
def test_a_hand_needs_a_dealer_and_a_rival_with_credits(stacks):
    with pytest.raises(Illegal, match="credits"):
        begin(setup(stacks))
