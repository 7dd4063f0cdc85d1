"""What rivals are likely to hold, from what they took, discarded and stood on, and what they may hold by the reveal."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sabacc_tui.games.kessel.bots.odds import Counts, known_cards
from sabacc_tui.games.kessel.bots.usual_play import HANDS, RivalForecast, finish, restless
from sabacc_tui.games.kessel.rules import events, tokens
from sabacc_tui.games.kessel.rules.cards import COPIES, RANKS, Card, Ranking, ladder, mean_rung
from sabacc_tui.games.kessel.rules.view import KesselView

# A number for each hand, by its Sand rank and then its Blood rank.
ByHand = NDArray[np.float64]

# How likely a seat is to choose the worse of two hands, beside the better.
_SLIP = 0.06
_COPIES = np.array(COPIES, float)
_WHOLE = np.outer(_COPIES, _COPIES)
_ONLY = np.eye(len(RANKS))


def _by_hand(numbers: Sequence[float]) -> ByHand:
    return np.array(numbers).reshape(len(RANKS), len(RANKS))


def _scaled(weights: ByHand) -> ByHand:
    scaled: ByHand = weights / (weights.sum() or 1)
    return scaled


def fresh(counts: Counts) -> ByHand:
    """The chances for a hand that nothing is known of."""
    return _scaled(np.outer(counts[0], counts[1]).astype(float))


def certain(cards: Sequence[Card]) -> ByHand:
    """The chances for a hand that has been seen."""
    return np.outer(_ONLY[cards[0].rank], _ONLY[cards[1].rank])


@cache
def _restless(ranking: Ranking) -> ByHand:
    return _by_hand([restless(ranking, hand) for hand in HANDS])


@cache
def _prefers(ranking: Ranking, other: Card) -> ByHand:
    """How readily a seat has each hand, when it could have this card in it."""
    rungs = _by_hand([mean_rung(ranking, hand) for hand in HANDS])
    return np.where(rungs <= rungs.take([other.rank], other.deck.side), 1, _SLIP)


def _replaced(belief: ByHand, ranking: Ranking, old: Card, new: NDArray[np.float64]) -> ByHand:
    """The weights after a seat has given up `old` for another card, given a count for each rank that this may be."""
    side = old.deck.side
    held = (belief * _restless(ranking)).take([old.rank], side)
    return held * (new if side else new[:, None]) * _prefers(ranking, old)


def read_rivals(view: KesselView, counts: Counts) -> dict[int, ByHand]:
    """The chance of each hand for each rival.

    Each move is weighed as if from whole decks, and the cards that are placed by now are allowed for at the end.
    """
    ranking, beliefs = Ranking(), dict.fromkeys(view.order, _WHOLE)
    for event in view.this_round:
        # isinstance, because a class pattern costs several times as much.
        if isinstance(event, events.Stood) and event.chose:
            beliefs[event.seat] = beliefs[event.seat] * (1 - _restless(ranking))
        elif isinstance(event, events.Took):
            beliefs[event.seat] = _replaced(beliefs[event.seat], ranking, event.discard, _ONLY[event.card.rank])
        elif isinstance(event, events.Discarded) and event.kept:
            beliefs[event.seat] = _replaced(beliefs[event.seat], ranking, event.card, _COPIES)
        elif isinstance(event, events.Discarded):
            beliefs[event.seat] = beliefs[event.seat] * _restless(ranking) * _prefers(ranking, event.card)
        elif isinstance(event, events.Exhausted):
            beliefs[event.seat] = _WHOLE
        elif isinstance(event, events.Traded):
            one, other = event.seats
            beliefs[one], beliefs[other] = beliefs[other], beliefs[one]
            beliefs |= {seat: certain(cards) for seat, cards in event.hands.items()}
        elif isinstance(event, events.Used):
            ranking = tokens.reranked(ranking, event.token)
        elif isinstance(event, events.Picked):
            ranking = ranking._replace(prime=event.face)
    rivals, unplaced = {}, np.array(counts) / _COPIES
    for seat, known in known_cards(view).items():
        if seat in beliefs:
            left = unplaced.copy()
            for card in known.values():
                left[card.deck.side, card.rank] = 1
            rivals[seat] = _scaled(beliefs[seat] * left[0, :, None] * left[1])
    return rivals


@cache
def finishes(ranking: Ranking, draws: int) -> NDArray[np.float64]:
    """For each hand, the chance of each rung, and last the mean chips paid."""
    ends = (finish(ranking, hand, draws) for hand in HANDS)
    rows = [[*(rungs.get(rung, 0) for rung in ladder(ranking).values()), paid] for rungs, paid in ends]
    return np.array(rows, float).reshape(len(RANKS), len(RANKS), -1)


def forecast(belief: ByHand, ranking: Ranking, draws: int) -> RivalForecast:
    *rungs, paid = np.einsum("sb,sbr", belief, finishes(ranking, draws)).tolist()
    return RivalForecast(tuple(rungs), paid)
