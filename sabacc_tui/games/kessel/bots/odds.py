"""Exact chances over the cards that a seat can't place."""

from collections.abc import Callable, Sequence

from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.rules import events, tokens
from sabacc_tui.games.kessel.rules.cards import COPIES, Card, Deck, Ranks, sabacc_chance, swapped
from sabacc_tui.games.kessel.rules.steps import Draw, Keep, Pick, Take, Token, Use
from sabacc_tui.games.kessel.rules.view import KesselView, Phase

# How many of each rank, for Sand and for Blood.
Counts = tuple[tuple[int, ...], ...]


def known_cards(view: KesselView) -> dict[int, dict[Deck, Card]]:
    """What each other seat is known to hold: a discard that it took, or a hand that it got from this seat."""
    known: dict[int, dict[Deck, Card]] = {seat: {} for seat in view.places}
    for event in view.this_round:
        match event:
            case events.Took(seat, card):
                known[seat][card.deck] = card
            case events.Discarded(seat, card, kept=True):
                known[seat].pop(card.deck, None)
            case events.Exhausted(seat):
                known[seat] = {}
            case events.Traded((one, other), hands):
                known[one], known[other] = known[other], known[one]
                known |= {seat: {card.deck: card for card in cards} for seat, cards in hands.items()}
    return {seat: cards for seat, cards in known.items() if seat != view.seat}


def unseen(view: KesselView) -> Counts:
    counts = [list(COPIES) for _ in Deck]
    placed = [*view.cards, *(card for pile in view.discards.values() for card in pile)]
    placed += (known := [card for cards in known_cards(view).values() for card in cards.values()])
    for card in [*placed, view.drawn] if view.drawn else placed:
        counts[card.deck.side][card.rank] -= 1
    for card in view.foresight.rivals_cards:
        counts[card.deck.side][card.rank] -= card not in known
    return tuple(map(tuple, counts))


def after_draw(hand: Ranks, side: int, counts: Sequence[int], worth: Callable[[Ranks], float]) -> float:
    """The mean worth of a hand after one draw, keeping the card that is worth more."""
    held = worth(hand)
    kept = (count * max(held, worth(swapped(hand, side, rank))) for rank, count in enumerate(counts))
    return sum(kept) / (sum(counts) or 1)


def sabacc_odds(view: KesselView, move: Move) -> float:
    """The chance of a Sabacc at the reveal, if this move is the last and the card likelier to make one is kept."""
    ranking, hand = view.ranking, view.hand
    match move:
        case Draw(deck):
            shown = [int(Card(deck, rank) in view.foresight.next_cards) for rank in range(len(COPIES))]
            counts_left = shown if any(shown) else unseen(view)[deck.side]
            return after_draw(hand, deck.side, counts_left, lambda held: sabacc_chance(ranking, held))
        case Take(deck):
            hand = view.holding(view.discards[deck][-1])
        case Keep() if view.drawn:
            hand = view.holding(view.drawn)
        case Pick(face) if view.phase is Phase.REVEAL:
            hand = view.picking(face)
        case Use(Token.DIRECT_TRANSACTION, target):
            counts, known = unseen(view), known_cards(view)[target]
            sand, blood = (
                {known[deck].rank: 1} if deck in known else dict(enumerate(counts[deck.side])) for deck in Deck
            )
            ways = {(one, other): sand[one] * blood[other] for one in sand for other in blood}
            return sum(count * sabacc_chance(ranking, held) for held, count in ways.items()) / sum(ways.values())
        case Use(token):
            ranking = tokens.reranked(ranking, token)
    return sabacc_chance(ranking, hand)
