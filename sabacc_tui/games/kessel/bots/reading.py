"""What rivals are likely to hold, from what they took, discarded and stood on, and what they may hold by the reveal."""

from collections.abc import Mapping
from functools import cache
from itertools import product

from sabacc_tui.games.kessel.bots.odds import Counts, known_cards
from sabacc_tui.games.kessel.rules import events, tokens
from sabacc_tui.games.kessel.rules.cards import (
    COPIES,
    RANKS,
    Card,
    Ranking,
    Ranks,
    ladder,
    mean_rung,
    prospects,
    ranks_of,
    swapped,
)
from sabacc_tui.games.kessel.rules.view import KesselView

# The chance of each hand.
Belief = Mapping[Ranks, float]

HANDS = list(product(RANKS, RANKS))
# How often a seat pays for a card, by its hand's difference.
_RESTLESS = (0.04, 0.5, 0.7, 0.85, 0.9, 0.9, 0.9)
# How likely a seat is to choose the worse of two hands, beside the better.
_SLIP = 0.06


def _scaled(weights: Belief) -> Belief:
    total = sum(weights.values())
    return {hand: weight / total for hand, weight in weights.items() if weight}


def fresh(counts: Counts) -> Belief:
    """A hand that nothing is known of."""
    return _scaled({hand: counts[0][hand[0]] * counts[1][hand[1]] for hand in HANDS})


@cache
def _restless(ranking: Ranking, hand: Ranks) -> float:
    return sum(chance * _RESTLESS[score.difference] for score, chance in prospects(ranking, hand).items())


def _prefers(ranking: Ranking, chosen: Ranks, other: Ranks) -> float:
    return 1 if mean_rung(ranking, chosen) <= mean_rung(ranking, other) else _SLIP


def _replaced(belief: Belief, ranking: Ranking, old: Card, new: Mapping[int, int]) -> Belief:
    """After a seat has given up `old` for one of the `new` ranks, each with its count."""
    side, weights = old.deck.side, dict[Ranks, float]()
    for hand, chance in belief.items():
        if hand[side] == old.rank:
            for rank, count in new.items():
                after = swapped(hand, side, rank)
                weights[after] = chance * _restless(ranking, hand) * count * _prefers(ranking, after, hand)
    return _scaled(weights)


def read_rivals(view: KesselView, counts: Counts) -> dict[int, Belief]:
    """Each move is weighed as if from whole decks, and the cards that are placed by now are allowed for at the end."""
    whole, ranking = fresh((COPIES, COPIES)), Ranking()
    beliefs = dict.fromkeys(view.order, whole)
    for event in view.this_round:
        match event:
            case events.Stood(seat, chose=True):
                beliefs[seat] = {hand: odds * (1 - _restless(ranking, hand)) for hand, odds in beliefs[seat].items()}
            case events.Took(seat, card, old):
                beliefs[seat] = _replaced(beliefs[seat], ranking, old, {card.rank: 1})
            case events.Discarded(seat, old, kept=True):
                beliefs[seat] = _replaced(beliefs[seat], ranking, old, dict(enumerate(COPIES)))
            case events.Discarded(seat, (deck, rank)):
                beliefs[seat] = {
                    hand: odds * _restless(ranking, hand) * _prefers(ranking, hand, swapped(hand, deck.side, rank))
                    for hand, odds in beliefs[seat].items()
                }
            case events.Exhausted(seat):
                beliefs[seat] = whole
            case events.Traded((one, other), hands):
                beliefs[one], beliefs[other] = beliefs[other], beliefs[one]
                beliefs |= {seat: {ranks_of(cards): 1.0} for seat, cards in hands.items()}
            case events.Used(token=token):
                ranking = tokens.reranked(ranking, token)
            case events.Picked(face=face):
                ranking = ranking._replace(prime=face)
    rivals = {}
    for seat, known in known_cards(view).items():
        if seat in beliefs:
            left = [[count / copies for count, copies in zip(deck, COPIES, strict=True)] for deck in counts]
            for card in known.values():
                left[card.deck.side][card.rank] = 1
            rivals[seat] = _scaled(
                {hand: odds * left[0][hand[0]] * left[1][hand[1]] for hand, odds in beliefs[seat].items()}
            )
    return rivals


@cache
def _finish(ranking: Ranking, hand: Ranks, draws: int) -> tuple[Mapping[int, float], float]:
    """The chance of each rung for a usual player with this hand and this many draws, and the chips that they pay."""
    rungs = {ladder(ranking)[score]: chance for score, chance in prospects(ranking, hand).items()}
    if not draws:
        return rungs, 0

    def kept(side: int) -> list[Ranks]:
        return [min(hand, swapped(hand, side, rank), key=lambda held: mean_rung(ranking, held)) for rank in RANKS]

    def mean(hands: list[Ranks]) -> float:
        return sum(copies * mean_rung(ranking, held) for copies, held in zip(COPIES, hands, strict=True))

    paid = restless = _restless(ranking, hand)
    rungs = {rung: chance * (1 - restless) for rung, chance in rungs.items()}
    for copies, after in zip(COPIES, min(kept(0), kept(1), key=mean), strict=True):
        later, more = _finish(ranking, after, draws - 1)
        share = restless * copies / sum(COPIES)
        paid += share * more
        for rung, chance in later.items():
            rungs[rung] = rungs.get(rung, 0) + share * chance
    return rungs, paid


def forecast(belief: Belief, ranking: Ranking, draws: int) -> tuple[list[float], float]:
    """The chance of each rung at the reveal, and the mean chips paid on the way."""
    rungs, paid = [0.0] * len(ladder(ranking)), 0.0
    for hand, odds in belief.items():
        ends, price = _finish(ranking, hand, draws)
        paid += odds * price
        for rung, chance in ends.items():
            rungs[rung] += odds * chance
    return rungs, paid
