"""A showdown held at once, with everybody's true cards: what the coach's chance of winning is a chance of."""

from random import Random

from sabacc_tui.games.sabacc.rules.cards import DECK, Card
from sabacc_tui.games.sabacc.rules.hand import Hand
from sabacc_tui.games.sabacc.rules.pots import best_hands


def cards_in(hand: Hand) -> dict[int, tuple[Card, ...]]:
    return {seat: tuple(hand.cards[seat]) for seat in hand.seats_in}


def share(cards: dict[int, tuple[Card, ...]], seat: int) -> float:
    winners = best_hands(cards)
    return 1 / len(winners) if seat in winners else 0


def expected_share(hand: Hand, seat: int, rng: Random, shifts: int) -> float:
    """Estimate the seat's part of a showdown after one more roll, by imagining that many shifts."""
    chance = hand.rules.shift_chance
    if hand.rules.shifts_any_time:
        chance /= 2 * len(hand.seats_in)
    shifted = sum(share(_shifted(hand, rng), seat) for _ in range(shifts)) / shifts
    return (1 - chance) * share(cards_in(hand), seat) + chance * shifted


def _shifted(hand: Hand, rng: Random) -> dict[int, tuple[Card, ...]]:
    """Imagine the cards after a shift. A redeal is reckoned from a full deck."""
    cards = cards_in(hand)
    loose = {seat: list(rest) for seat, held in cards.items() if (rest := held[len(hand.fields[seat]) :])}
    if hand.rules.redeals:
        loose = {seat: rng.choices(DECK, k=len(held)) for seat, held in loose.items()}
    else:
        lost = [held.pop(rng.randrange(len(held))) for held in loose.values()]
        for held, card in zip(loose.values(), lost[1:] + lost[:1], strict=True):
            held.append(card)
    return {seat: (*hand.fields[seat], *loose.get(seat, ())) for seat in cards}
