"""Exact odds one card ahead, from what one seat has seen."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sabacc_tui.cardkit.dealing import Dealt, Reshuffled
from sabacc_tui.cardkit.moves import Moved, Stand
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.rules.cards import DECK, Card, rank_of_values
from sabacc_tui.games.sabacc.rules.events import Locked, Redealt, Shifted
from sabacc_tui.games.sabacc.rules.steps import Draw, Switch
from sabacc_tui.games.sabacc.rules.view import HandView

Values = tuple[int, ...]

_FULL_DECK = Counter(DECK)


def unseen(view: HandView) -> Counter[Card]:
    """The cards that could be dealt next, for all that this seat knows."""
    if not view.deck_size:
        return Counter(view.discards)
    cards = _FULL_DECK.copy()
    # Cards that shifts took from us are not in the deck. Each is kept with the seats that may hold it by now.
    passed: list[tuple[Card, set[int]]] = []

    # What lies face up, which is all that can still be placed after a redeal.
    discards: Counter[Card] = Counter()
    locked: Counter[Card] = Counter()

    def came_from(seat: int, card: Card) -> None:
        known = next((entry for entry in passed if entry[0] == card and seat in entry[1]), None)
        if known:
            passed.remove(known)
        else:
            cards[card] -= 1

    for event in view.log:
        if isinstance(event, Dealt):
            if event.card:
                cards[event.card] -= 1
        elif isinstance(event, Moved):
            if isinstance(event.move, Switch):
                discards[event.move.card] += 1
                if event.seat != view.seat:
                    came_from(event.seat, event.move.card)
        elif isinstance(event, Locked):
            locked[event.card] += 1
            if event.seat != view.seat:
                came_from(event.seat, event.card)
        elif isinstance(event, Redealt):
            cards = _FULL_DECK - discards - locked
        elif isinstance(event, Reshuffled):
            cards = Counter(event.cards)
            discards -= cards
        elif isinstance(event, Shifted):
            for giver, card in event.lost.items():
                if giver != view.seat:
                    came_from(giver, card)
            for _, holders in passed:
                holders |= {event.passes.get(holder, holder) for holder in holders}
            if view.seat and view.seat in event.lost:
                passed.append((event.lost[view.seat], {event.passes[view.seat]}))
    for card in (seen := view.foresight.rivals_cards):
        cards[card] = min(cards[card], _FULL_DECK[card] - (*seen, *view.cards, *view.discards).count(card))
    return +cards


@dataclass(frozen=True)
class Odds:
    """The hands that a draw-phase move can give, before any shift, each with the number of ways to get it."""

    move: Move
    outcomes: Sequence[tuple[Values, int]]

    def mean(self, worth: Callable[[Values], float]) -> float:
        return sum([worth(hand) * ways for hand, ways in self.outcomes]) / sum([ways for _, ways in self.outcomes])

    @cached_property
    def bomb(self) -> float:
        return self.mean(lambda hand: rank_of_values(hand).bombed)

    @cached_property
    def sabacc(self) -> float:
        return self.mean(lambda hand: rank_of_values(hand).sabacc)

    @property
    def totals(self) -> Counter[int]:
        totals: Counter[int] = Counter()
        for hand, ways in self.outcomes:
            totals[sum(hand)] += ways
        return totals


def draw_odds(view: HandView) -> list[Odds]:
    """Standing, then drawing and each switch if there is a card to be had."""
    values = tuple(card.value for card in view.cards)
    next_card: Counter[int] = Counter()
    for card, count in (Counter(view.foresight.next_cards) or unseen(view)).items():
        next_card[card.value] += count
    odds = [Odds(Stand(), [(values, 1)])]
    if next_card:
        keeps: dict[Move, Values] = {Draw(): values}
        for place, card in enumerate(view.loose, len(view.my_field)):
            keeps[Switch(card)] = values[:place] + values[place + 1 :]
        for move, kept in keeps.items():
            odds.append(Odds(move, [((*kept, value), ways) for value, ways in next_card.items()]))
    return odds
