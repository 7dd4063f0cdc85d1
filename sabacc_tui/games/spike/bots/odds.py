"""Counting cards, and the exact odds of each move one card ahead."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sabacc_tui.cardkit.corellian_deck import DECK, Card, Values, values
from sabacc_tui.cardkit.dealing import Dealt, Reshuffled
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.rules.events import Played, Shifted, TurnedUp
from sabacc_tui.games.spike.rules.steps import Discarding, Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import SpikeView

# A total this near to 0 is a good one.
NEAR = 2
_FULL_DECK = Counter(card.value for card in DECK)


class Count(NamedTuple):
    # By value, the cards that could be in the deck. All are equally likely to come next.
    unseen: Counter[int]
    # The cards that each seat is known to hold.
    known: Mapping[int, list[Card]]


def count_cards(view: SpikeView) -> Count:
    unseen = _FULL_DECK.copy()
    known: dict[int, list[Card]] = defaultdict(list)
    # After a reshuffle, whatever was still unseen is in rivals' hands, and is no news when it turns up.
    could_be_in_deck = set(DECK)

    def discarded(seat: int, card: Card) -> None:
        if card in known[seat]:
            known[seat].remove(card)
        elif card in could_be_in_deck:
            unseen[card.value] -= 1

    for event in view.log:
        if isinstance(event, Dealt):
            if event.card:
                unseen[event.card.value] -= 1
                known[event.seat].append(event.card)
        elif isinstance(event, Played):
            if isinstance(event.move, Discarding):
                discarded(event.seat, event.move.card)
            if event.taken:
                known[event.seat].append(event.taken)
        elif isinstance(event, TurnedUp):
            unseen[event.card.value] -= 1
        elif isinstance(event, Shifted):
            for seat, cards in event.hands.items():
                for card in cards:
                    discarded(seat, card)
        elif isinstance(event, Reshuffled):
            unseen, could_be_in_deck = Counter(card.value for card in event.cards), set(event.cards)
    for value in (seen := values(view.foresight.rivals_cards)):
        unseen[value] = min(
            unseen[value], _FULL_DECK[value] - (*seen, *values(view.cards + view.discards)).count(value)
        )
    return Count(+unseen, known)


class Odds(NamedTuple):
    move: Move
    # The cards that are certain after it.
    kept: Values
    # What the deck may add, or nothing if it takes no card from there.
    draws: Mapping[int, int]

    def mean(self, worth: Callable[[Values], float]) -> float:
        if not self.draws:
            return worth(self.kept)
        weighted = (ways * worth(tuple(sorted((*self.kept, value)))) for value, ways in self.draws.items())
        return sum(weighted) / sum(self.draws.values())

    def within(self, distance: int) -> float:
        return self.mean(lambda hand: abs(sum(hand)) <= distance)

    @property
    def zero(self) -> float:
        return self.within(0)


def move_odds(view: SpikeView) -> list[Odds]:
    unseen, odds = Counter(values(view.foresight.next_cards)) or count_cards(view).unseen, []
    for move in view.card_moves():
        kept = list(view.cards)
        draws: Mapping[int, int] = {}
        if isinstance(move, Discarding):
            kept.remove(move.card)
        if isinstance(move, Swap):
            kept.append(view.discards[-1])
        elif isinstance(move, (Gain, Replace)):
            # An empty deck is made anew from all but the top discard, and a replaced card is the top one by then.
            reshuffled = view.discards if isinstance(move, Replace) else view.discards[:-1]
            draws = unseen if view.deck_size else Counter(values(reshuffled))
        odds.append(Odds(move, values(kept), draws))
    return odds
