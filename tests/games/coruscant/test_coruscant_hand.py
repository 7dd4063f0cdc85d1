from itertools import chain, combinations
from random import Random

import pytest

from sabacc_tui.cardkit.corellian_deck import DECK, total
from sabacc_tui.cardkit.dealing import Reshuffled
from sabacc_tui.catalog import begin
from sabacc_tui.engine.steps import Illegal, Play
from sabacc_tui.games.coruscant.bots.odds import outlook
from sabacc_tui.games.coruscant.rules.house_rules import CoruscantRules
from sabacc_tui.games.coruscant.rules.steps import Select
from sabacc_tui.games.coruscant.rules.target import Target
from tests.games.coruscant.hands import MINE, THEIRS, cards, named, rolled, selected, shifted
from tests.helpers import play, random_step, setup


@pytest.mark.parametrize(
    ("best", "second", "why"),
    [
        ("+5s", "+6c", "by distance, on target against 1 off"),
        ("+7c -2c", "+5s", "by suit, 2 circles against none"),
        ("+5c 0", "+7c -2s", "by suit, 2 circles against 1"),
        ("+6s", "+4t", "by the higher total, +6 against +4"),
        ("+7s -2s", "+5t", "by high card, +7 against +5"),
        ("+5s", "+5t", "level on distance, suit and high card"),
    ],
)
def test_the_verdict_says_what_decided_it(best, second, why):
    assert Target(5, "circles").why_it_beats(cards(best), cards(second), CoruscantRules()) == why


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("1 select", "Keep at least one card."),
        ("1 select +5-circles", "You don't hold the \\+5 of circles."),
        ("1 select +7-circles +7-circles", "only as often as you hold it"),
        ("1 stand", "select those to keep"),
        ("1 add +7-circles", "select those to keep"),
        ("1 check", "The cards come first"),
    ],
)
def test_a_selection_is_refused_with_its_reason(step, reason):
    with pytest.raises(Illegal, match=reason):
        play(rolled(), step)


@pytest.mark.parametrize(
    ("step", "reason"),
    [("1 add +7-circles", "already kept"), ("1 add", "or stand"), ("1 select +3-squares", "add any of the new ones")],
)
def test_only_new_cards_are_added(step, reason):
    with pytest.raises(Illegal, match=reason):
        play(shifted(selected("+7c -2c", "+5c"), "+3s -9t +6s", "0 +2s -7s +8s"), step)


def test_a_seat_that_kept_all_five_is_not_asked_to_add():
    hand = shifted(selected(MINE, "+5c"), "", "0 +2s -7s +8s")
    assert hand.waiting_for() == (2,) and not hand.view(1).to_choose


def test_with_nobody_to_add_the_last_bets_follow_the_shift():
    hand = play(selected(MINE, THEIRS), "1 check, 2 check")
    assert (hand.phase, hand.waiting_for()) == ("Last bets", (1,))


def test_one_sylop_can_be_kept_and_its_twin_added():
    hand = shifted(selected("0 +5s", "+5c", hand=rolled("0 +5s +9s -8t +1s", THEIRS)), "0 +2t +3t", "+1c +2s -7s +8s")
    play(hand, "1 add sylop, 2 stand, 1 check, 2 check")
    assert hand.result.seats[1].summary == "won 6: on target, 2 circles"


def test_a_seat_that_is_all_in_still_chooses_and_plays_for_the_main_pot():
    hand = rolled(MINE, THEIRS, "+5t +1t +2t +3t +4t", credits=[3, 300, 300])
    play(selected("+7c -2c", "+5c", "+5t", hand=hand), "2 bet 6, 3 see")
    shifted(hand, "+3s -9t +6s", "+10s +2s -7s +8s", "-1t -2t -3t -4t")
    play(hand, "3 stand, 1 stand, 2 stand, 2 check, 3 check")
    assert [ending.won for ending in hand.result.seats.values()] == [9, 12, 0]


def test_a_program_learns_the_size_of_a_choice_only_once_all_have_chosen():
    hand = play(rolled(), f"1 select {named('+7c -2c')}")
    assert hand.steps_seen_by(2)[-1] == "1 ?"
    assert play(hand, "2 select +5-circles").steps_seen_by(2)[-2:] == ["1 select ? ?", "2 select +5-circles"]


def test_a_full_table_runs_through_the_deck_and_no_card_is_held_twice():
    hand, rng = begin(setup([300] * 8, "coruscant")), Random(1)
    while hand.phase != "Add":
        if hand.chance():
            hand.apply(random_step(hand, rng))
            continue
        view = hand.view(hand.waiting_for()[0])
        hand.apply(Play(view.seat, Select.of(view.cards[:1]) if view.to_choose else view.safe_move()))
    assert Reshuffled(()) in hand.events
    assert sorted([*hand.deck, *hand.discards, *chain(*hand.cards.values())]) == sorted(DECK)


@pytest.mark.parametrize(("seed", "keep"), [(1, 2), (2, 3), (3, 4), (4, 5)])
def test_the_odds_are_those_of_every_draw_counted_one_by_one(seed, keep):
    deck, target = Random(seed).sample(DECK, len(DECK)), Target(-5, "squares")
    kept, best = deck[:keep], []
    for new in combinations(deck[5:], 5 - keep):
        hands = ([*kept, *added] for size in range(len(new) + 1) for added in combinations(new, size))
        best.append(max((sum(map(target.suits, hand)) for hand in hands if total(hand) == -5), default=-1))
    for suited in range(5):
        share = sum(most >= suited for most in best) / len(best)
        assert outlook(target, tuple(deck[:5]), kept).on_target(suited) == pytest.approx(share)
