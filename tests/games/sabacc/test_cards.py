from collections import Counter
from itertools import combinations, pairwise

from sabacc_tui.games.sabacc.rules.cards import DECK, Kind, rank
from tests.helpers import cards


def test_the_70300_three_card_deals_fall_as_the_rules_say():
    kinds = Counter(rank(deal).kind for deal in combinations(DECK, 3))
    assert kinds.total() == 70_300
    assert [kinds[kind] for kind in (Kind.ARRAY, Kind.PURE, Kind.TAINTED, Kind.BOMB_OUT)] == [32, 1952, 208, 21_090]


def test_hands_rank_from_the_array_down_to_a_bomb_out():
    hands = (
        *("idiot 2-coins 3-sabers", "ace-flasks 8-staves", "evil-one endurance"),
        *("11-coins 11-flasks", "balance balance", "10-coins 11-coins", "1-coins", "ace-coins 9-coins"),
    )
    assert all(rank(cards(better)) > rank(cards(worse)) for better, worse in pairwise(hands))


def test_the_queen_is_not_a_2_and_an_array_has_exactly_three_cards():
    assert rank(cards("idiot queen 3-coins")).kind is Kind.TOTAL
    assert rank(cards("idiot idiot 2-coins 3-coins")).kind is Kind.TOTAL


def test_zero_and_anything_past_23_bomb_out():
    assert all(rank(cards(hand)).bombed for hand in ("idiot", "queen 2-coins", "ace-coins 9-coins", "demise balance"))
