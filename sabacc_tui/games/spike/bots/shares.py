"""How good a hand is: the share of a fixed sample of final hands that it beats."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from sabacc_tui.cardkit.corellian_deck import DECK, Card, Values, total
from sabacc_tui.cardkit.moves import Stand
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.rules.ranking import SpikeRank, rank, rank_of_values
from sabacc_tui.games.spike.rules.steps import Discarding, Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import DEALT, DIE, ROUNDS, Phase, SpikeView

SAMPLE = 3000
HOLDS = 1 - 1 / DIE


def steady_move(cards: Sequence[Card], discard: Card) -> Move:
    """The `steady` baseline's card play, which also plays the sample."""
    points = total(cards)
    off, worst = abs(points), min(cards, key=lambda card: abs(points - card.value))
    if not off or (off == 1 and len(cards) >= 3):
        return Stand()
    if len(cards) == 2 and off > 5:
        return Gain()
    if abs(points - worst.value + discard.value) < off:
        return Swap(worst)
    return Gain() if len(cards) in (3, 4) and off > 3 else Replace(worst)


@cache
def _sample() -> list[SpikeRank]:
    rng, ranks = Random(0), []
    for _ in range(SAMPLE):
        deck = rng.sample(DECK, DEALT + 2 * ROUNDS)
        cards = [deck.pop() for _ in range(DEALT)]
        for _ in range(ROUNDS):
            discard = deck.pop()
            move = steady_move(cards, discard)
            if isinstance(move, Discarding):
                cards.remove(move.card)
            if not isinstance(move, Stand):
                cards.append(discard if isinstance(move, Swap) else deck.pop())
        ranks.append(rank(cards))
    return sorted(ranks)


@lru_cache(maxsize=20_000)
def share(hand: Values) -> float:
    """A tie counts half."""
    held = rank_of_values(hand)
    return (bisect_left(_sample(), held) + bisect_right(_sample(), held)) / (2 * SAMPLE)


def chance_to_hold(view: SpikeView) -> float:
    """That no double comes before the showdown."""
    rolled = view.rules.dice_first and view.phase is Phase.BETTING
    return HOLDS ** (ROUNDS - view.round + (0 if rolled else 1))
