"""The last rounds of a hand as a puzzle: the way to a zero, with the dice to come."""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

from sabacc_tui.cardkit.corellian_deck import DECK, Card, total, values
from sabacc_tui.cardkit.moves import STAND
from sabacc_tui.description.puzzle import Model, Outcome
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.rules.steps import Discarding, Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import DEALT, DIE
from sabacc_tui.text import counted, listed, signed

# The cards in the deck, and the most values among them.
CARDS_LEFT, VALUES_LEFT = 5, 3
# Small values are easy to add, and make many ways to a zero.
LARGEST = 7
_SMALL = [card for card in DECK if 0 < abs(card.value) <= LARGEST]
DOUBLE = 1 / DIE
MEANINGS = "Gain draws a card. Replace discards one, then draws."


class Cards(NamedTuple):
    held: tuple[Card, ...]
    discard: Card
    deck: tuple[Card, ...]
    # The moves to come. A double ends them.
    left: int


def _without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    return tuple(other for other in cards if other != card)


class ToZero(Model[Cards]):
    goal = "Make a zero before a double takes your hand."
    lure = "the likeliest zero on this move"
    least_chance = 0.45

    def __init__(self, luck: Random, decisions: int) -> None:
        size = luck.choice((DEALT, DEALT + 1))
        while True:
            discard, *held = shown = luck.sample(_SMALL, 1 + size)
            # Each card of the deck makes a zero with some of those, so that there are several ways to weigh.
            wanted = {-total(some) for count in range(size - 1, size + 2) for some in combinations(shown, count)}
            chosen = luck.sample(sorted(wanted), min(VALUES_LEFT, len(wanted)))
            useful = [card for card in _SMALL if card.value in chosen and card not in shown]
            # With the discard that undoes the hand, any gain and then a swap would do, which is soon stale.
            if len(useful) >= CARDS_LEFT and len(set(values(held))) == size and total(held) not in (0, -discard.value):
                deck = tuple(sorted(luck.sample(useful, CARDS_LEFT)))
                self.start = Cards(tuple(held), discard, deck, decisions)
                return

    def moves(self, state: Cards) -> list[Move]:
        if not (state.left and total(state.held)):
            return []
        return [STAND, Gain(), *map(Replace, state.held), *map(Swap, state.held)]

    def outcomes(self, state: Cards, move: Move) -> Iterator[Outcome[Cards]]:
        held, discard, deck, left = state
        if isinstance(move, Discarding):
            held, discard = _without(held, move.card), move.card
        if isinstance(move, Swap):
            held += (state.discard,)
        ends = {Cards(held, discard, deck, left - 1): 1.0}
        if isinstance(move, Gain | Replace):
            # Suits don't matter, so one card stands for all of its value.
            drawn = {card: values(deck).count(value) for value, card in {card.value: card for card in deck}.items()}
            ends = {
                Cards((*held, card), discard, _without(deck, card), left - 1): copies / len(deck)
                for card, copies in drawn.items()
            }
        doubles = 0.0
        for after, chance in ends.items():
            double = chance * DOUBLE if self.moves(after) else 0
            doubles += double
            yield chance - double, [after]
        if doubles:
            yield doubles, [state._replace(left=0)]

    def estimate(self, state: Cards) -> float:
        return not total(state.held)

    def label(self, state: Cards, move: Move) -> str:
        if isinstance(move, Swap):
            return f"swap the {signed(move.card.value)} for the {signed(state.discard.value)}"
        if isinstance(move, Replace):
            return f"replace the {signed(move.card.value)}"
        return "stand" if move == STAND else "gain a card"

    def tell(self, state: Cards, move: Move, after: Cards) -> str:
        if after == state._replace(left=0) and (move != STAND or state.left > 1):
            return "a double"
        drew = f"you draw {signed(after.held[-1].value)}"
        words = drew if isinstance(move, Gain | Replace) else f"you hold {' '.join(map(signed, values(after.held)))}"
        return f"{words}, no double" if self.moves(after) else words

    def ending(self, state: Cards) -> str:
        return "so there is no zero" if total(state.held) else "which makes your zero"

    def facts(self, state: Cards) -> list[str]:
        facts = [f"You: {signed(total(state.held))}, from {listed(signed(card.value) for card in state.held)}."]
        if self.moves(state):
            facts += [
                MEANINGS,
                f"Top discard: {signed(state.discard.value)}. What you swap or replace goes on top.",
                f"The deck is down to {' '.join(signed(card.value) for card in state.deck)}.",
                f"{counted(state.left, 'move')} left. Your rival stands.",
                f"Between moves, 1 roll in {DIE} is a double.",
            ]
        return facts
