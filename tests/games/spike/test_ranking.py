from collections import Counter
from itertools import combinations_with_replacement, pairwise
from math import comb, prod

import pytest

from sabacc_tui.cardkit.corellian_deck import DECK
from sabacc_tui.games.spike.rules.ranking import Kind, kind_of_zero, rank, why_it_beats
from sabacc_tui.games.spike.ui.chart import KINDS
from tests.games.spike.dealing import cards

COPIES = Counter(card.value for card in DECK)
EVERY_HAND = {
    2: (1_891, {"Pure Sabacc": 1, "Pair": 90}),
    3: (37_820, {"Yee-Haa": 180, "Pair": 90, "Sabacc": 1_080}),
    4: (557_845, {"Squadron": 90, "Straight Khyron": 1_134, "Banthas Wild": 18, "Rule of Two": 3_645, "Pair": 2_268,
                  "Sabacc": 10_908}),
    5: (6_471_002, {"Full Sabacc": 18, "Fleet": 162, "Rhylet": 18, "Gee Whiz": 486, "Banthas Wild": 10_476,
                    "Rule of Two": 15_444, "Pair": 93_348, "Sabacc": 69_444}),
}  # fmt: skip


@pytest.mark.parametrize("size", EVERY_HAND)
def test_the_count_of_each_kind_over_every_possible_hand(size):
    hands, kinds = 0, Counter()
    for hand in combinations_with_replacement(sorted(COPIES), size):
        ways = prod(comb(COPIES[value], hand.count(value)) for value in set(hand))
        hands += ways
        if ways and not sum(hand):
            kinds[kind_of_zero(hand)[0].title] += ways
    assert (hands, kinds) == EVERY_HAND[size]


def test_the_charts_examples_are_what_it_says_and_in_order():
    ranks = [rank(cards(*example)) for _, example in KINDS.values()]
    assert [held.kind for held in ranks] == list(KINDS) == sorted(Kind, reverse=True)
    assert all(better > worse for better, worse in pairwise(ranks))


@pytest.mark.parametrize(
    ("hand", "kind"),
    [
        ((2, 2, -4, 0), Kind.PAIR),
        ((0, 0, 3, -3), Kind.PAIR),
        ((4, 4, -4, -2, -2), Kind.BANTHAS_WILD),
        ((2, 2, 2, -2, -4), Kind.BANTHAS_WILD),
        ((2, -3, -4, 5, 0), Kind.SABACC),
    ],
)
def test_near_misses(hand, kind):
    assert rank(cards(*hand)).kind is kind


@pytest.mark.parametrize(
    ("winner", "loser", "why"),
    [
        ((6, -6, 0), (2, 6, -8), "a Yee-Haa beats a Sabacc"),
        ((2, 6, -8), (9, -8), "a Sabacc beats +1"),
        ((3, -4), (9, -7), "-1 is nearer to 0 than +2"),
        ((4, -3), (9, -5, -5), "+1 beats -1, as plus wins a tie"),
        ((2, -2), (4, 4, -8), "a tie, won by the smaller pair, 2 to 4"),
        ((1, -1, 9, -9), (2, -2, 3, -3), "a tie, won by the smaller low pair, 1 to 2"),
        ((2, 2, 2, -3, -3), (4, 4, 4, -6, -6), "a tie, won by the smaller three, 2 to 4"),
        ((1, -2, -3, 4), (2, -3, -4, 5), "a tie, won by the lower run, 1 to 2"),
        ((2, -1, 0), (10, -9), "a tie, won by more cards, 3 to 2"),
        ((4, 5, -9), (1, 7, -8), "a tie, won by the higher plus total, 9 to 8"),
        ((1, 8, -9), (4, 5, -9), "a tie, won by the higher plus card, 8 to 5"),
    ],
)
def test_each_tie_break_in_its_order(winner, loser, why):
    assert rank(cards(*winner)) > rank(cards(*loser))
    assert why_it_beats(cards(*winner), cards(*loser)) == why
