from collections import Counter
from random import Random

import pytest

from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.catalog import begin
from sabacc_tui.games.sabacc.bots.odds import draw_odds, unseen
from sabacc_tui.games.sabacc.rules.cards import DECK
from sabacc_tui.games.sabacc.rules.steps import Switch
from tests.helpers import cards, dealt, play, positions, random_setup


def without(names):
    return Counter(DECK) - Counter(cards(names))


@pytest.mark.parametrize("mine", ["idiot 2-coins", "ace-coins master-coins", "star queen", "idiot 3-coins 9-coins"])
def test_the_odds_match_dealing_every_card_in_turn(mine):
    theirs = " ".join(["4-staves", "5-staves", "6-staves"][: len(mine.split())])
    hand = play(dealt(theirs, mine), "1 check, 2 check, 1 switch 4-staves, deal 1 7-staves")
    found = draw_odds(hand.view(2))
    assert len(found) == 2 + len(cards(mine))
    for odds in found:
        kept = [card.value for card in cards(mine) if odds.move != Switch(card)]
        ends = [[*kept, card.value] for card in without(f"{mine} 4-staves").elements()]
        ends = [kept] if odds.move == Stand() else ends
        arrays = [sorted(end) == [0, 2, 3] for end in ends]
        assert odds.bomb == sum(not 0 < abs(sum(end)) <= 23 for end in ends) / len(ends)
        assert odds.sabacc == (sum(arrays) + sum(abs(sum(end)) == 23 for end in ends)) / len(ends)


def test_a_card_lost_to_a_shift_is_counted_out_once_even_if_it_is_then_discarded():
    hand = dealt("queen", "2-coins", shift_on=(1,))
    play(hand, "1 check, 2 check, 1 stand, 2 stand, roll 1, shift 1 queen, shift 2 2-coins")
    assert unseen(hand.view(1)) == without("queen 2-coins")
    play(hand, "1 check, 2 check, 1 stand, 2 switch queen, deal 2 5-coins")
    assert unseen(hand.view(1)) == without("queen 2-coins")


def test_no_card_still_in_the_deck_is_ever_ruled_out():
    for seed in range(40):
        rng = Random(seed)
        for hand in positions(begin(random_setup(rng)), rng):
            for seat in hand.waiting_for():
                assert Counter(hand.deck) <= unseen(hand.view(seat))
