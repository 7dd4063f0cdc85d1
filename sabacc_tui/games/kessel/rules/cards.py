"""The two decks, and how hands rank."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple

from sabacc_tui.engine.steps import Illegal

SYLOP, IMPOSTOR = 0, 7
DIE = range(1, 7)
# How many of each rank a deck has.
COPIES = (1, 3, 3, 3, 3, 3, 3, 3)
RANKS = range(len(COPIES))
_NAMES = {SYLOP: "Sylop", IMPOSTOR: "Impostor"}

# A hand's two ranks, Sand first. Once its Impostors have values, it is a *final* hand.
Ranks = tuple[int, int]


class Deck(StrEnum):
    SAND = "sand"
    BLOOD = "blood"

    @property
    def side(self) -> int:
        """Its place in a hand."""
        return 0 if self is Deck.SAND else 1


class Card(NamedTuple):
    deck: Deck
    rank: int

    def __str__(self) -> str:
        return f"{self.deck}-{self.face.lower()}"

    @property
    def face(self) -> str:
        return _NAMES.get(self.rank) or str(self.rank)

    @property
    def name(self) -> str:
        return f"{self.deck.title()} {self.face}"

    @property
    def title(self) -> str:
        return f"the {self.name}"


WHOLE = {deck: tuple(Card(deck, rank) for rank in RANKS for _ in range(COPIES[rank])) for deck in Deck}
CARDS = tuple(card for cards in WHOLE.values() for card in cards)
_BY_WORD = {str(card): card for card in CARDS}


def card(word: str) -> Card:
    if word not in _BY_WORD:
        raise Illegal(f"'{word[:20]}' is no card. They are written like sand-3, blood-impostor and sand-sylop.")
    return _BY_WORD[word]


def ranks_of(cards: Sequence[Card]) -> Ranks:
    return cards[0].rank, cards[1].rank


def swapped(hand: Ranks, side: int, rank: int) -> Ranks:
    return (hand[0], rank) if side else (rank, hand[1])


class Score(NamedTuple):
    """A hand's worth at the reveal. The lower is the better."""

    difference: int
    order: int

    @property
    def sabacc(self) -> bool:
        return not self.difference

    @property
    def tax(self) -> int:
        """What it pays if it loses."""
        return max(self.difference, 1)


PURE, PRIME = Score(0, -1), Score(0, 0)


class Ranking(NamedTuple):
    """What the tokens in force have done to the order of hands."""

    markdown: bool = False
    fraud: bool = False
    cooked: bool = False
    prime: int = 0

    def values(self, final: Ranks) -> Ranks:
        if SYLOP in final and not self.markdown:
            return max(final), max(final)
        return final

    def score(self, final: Ranks) -> Score:
        low, high = sorted(self.values(final))
        if low != high:
            return Score(high - low, high + low)
        if high == SYLOP:
            return PURE
        if high == self.prime:
            return PRIME
        return Score(0, 7 - high if self.cooked else high)

    def describe(self, final: Ranks) -> str:
        score, (low, high) = self.score(final), sorted(self.values(final))
        if score == PURE:
            return "Pure Sabacc"
        if score.sabacc:
            return f"{'Prime' if score == PRIME else 'Sabacc'} {low}-{high}"
        return f"{low}-{high}, {score.difference} apart"

    def fixed(self, hand: Ranks) -> Ranks:
        """The hand, with the Impostors that need no dice given their value."""
        if not self.fraud:
            return hand
        return min(hand[0], DIE[-1]), min(hand[1], DIE[-1])


@cache
def ladder(ranking: Ranking) -> Mapping[Score, int]:
    """Every score's rung, from 0 for the best."""
    scores = {ranking.score(final) for final in product(range(IMPOSTOR), range(IMPOSTOR))}
    return {score: rung for rung, score in enumerate(sorted(scores))}


@cache
def prospects(ranking: Ranking, hand: Ranks) -> Mapping[Score, float]:
    """The chance of each score at the reveal, if the better die is always picked."""
    hand = ranking.fixed(hand)
    if IMPOSTOR not in hand:
        return {ranking.score(hand): 1.0}
    chances: dict[Score, float] = {}
    for face, ways in Counter(better_die(ranking, hand, dice) for dice in product(DIE, DIE)).items():
        for score, chance in prospects(ranking, swapped(hand, hand.index(IMPOSTOR), face)).items():
            chances[score] = chances.get(score, 0) + chance * ways / len(DIE) ** 2
    return chances


@cache
def mean_rung(ranking: Ranking, hand: Ranks) -> float:
    """The hand's expected rung at the reveal. The lower is the better."""
    return sum(ladder(ranking)[score] * chance for score, chance in prospects(ranking, hand).items())


def sabacc_chance(ranking: Ranking, hand: Ranks) -> float:
    return sum(chance for score, chance in prospects(ranking, hand).items() if score.sabacc)


def better_die(ranking: Ranking, hand: Ranks, dice: Sequence[int]) -> int:
    """The die to pick for a hand's first Impostor."""
    return min(dice, key=lambda face: (mean_rung(ranking, swapped(hand, hand.index(IMPOSTOR), face)), face))
