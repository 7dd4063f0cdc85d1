"""The target that the two dice name, and how selections rank against it."""

from collections.abc import Sequence
from typing import NamedTuple

from sabacc_tui.cardkit.corellian_deck import SUITS, Card, total
from sabacc_tui.games.coruscant.rules.house_rules import CoruscantRules
from sabacc_tui.text import counted, signed

# What is on each side of the dice.
GOLD = (0, 0, 5, -5, 10, -10)
SILVER = tuple(suit for suit in SUITS for _ in range(2))


class Merit(NamedTuple):
    """How a selection ranks. The greater wins."""

    # Minus the distance.
    nearness: int
    suited: int
    total: int = 0
    high_card: int = 0


class Target(NamedTuple):
    total: int
    suit: str

    def __str__(self) -> str:
        return f"{signed(self.total)} in {self.suit}"

    def suits(self, card: Card) -> bool:
        """Whether a card counts for the suit, as a sylop always does."""
        return card.suit in (self.suit, "")

    def merit(self, cards: Sequence[Card], rules: CoruscantRules) -> Merit:
        points, suited = total(cards), sum(map(self.suits, cards))
        if rules.splits_ties:
            return Merit(-abs(points - self.total), suited)
        return Merit(-abs(points - self.total), suited, points, max([0, *(card.value for card in cards)]))

    def distance_words(self, cards: Sequence[Card]) -> str:
        off = abs(total(cards) - self.total)
        return f"{off} off" if off else "on target"

    def suit_words(self, cards: Sequence[Card]) -> str:
        suited = sum(map(self.suits, cards))
        return counted(suited, self.suit.removesuffix("s")) if suited else f"no {self.suit}"

    def describe(self, cards: Sequence[Card]) -> str:
        return f"{self.distance_words(cards)}, {self.suit_words(cards)}"

    def why_it_beats(self, best: Sequence[Card], second: Sequence[Card], rules: CoruscantRules) -> str:
        """Which step of the ranking tells two selections apart, if any does."""
        ours, theirs = self.merit(best, rules), self.merit(second, rules)
        if ours.nearness != theirs.nearness:
            return f"by distance, {self.distance_words(best)} against {self.distance_words(second)}"
        if ours.suited != theirs.suited:
            return f"by suit, {self.suit_words(best)} against {theirs.suited or 'none'}"
        if ours.total != theirs.total:
            return f"by the higher total, {signed(ours.total)} against {signed(theirs.total)}"
        if ours.high_card != theirs.high_card:
            against = signed(theirs.high_card) if theirs.high_card else "no plus card"
            return f"by high card, {signed(ours.high_card)} against {against}"
        return "level on distance and suit" if rules.splits_ties else "level on distance, suit and high card"
