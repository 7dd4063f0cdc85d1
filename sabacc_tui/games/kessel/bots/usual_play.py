"""How a usual player plays a hand on to the reveal."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from sabacc_tui.games.kessel.bots.odds import Counts
from sabacc_tui.games.kessel.rules.cards import COPIES, RANKS, Ranking, Ranks, ladder, mean_rung, prospects, swapped

HANDS = list(product(RANKS, RANKS))
# How often a seat pays for a card, by its hand's difference.
_RESTLESS = (0.04, 0.5, 0.7, 0.85, 0.9, 0.9, 0.9)


class RivalForecast(NamedTuple):
    # The chance of each rung at the reveal, and the mean chips paid on the way.
    rungs: tuple[float, ...]
    paid: float


@cache
def restless(ranking: Ranking, hand: Ranks) -> float:
    """How often a seat with this hand pays for a card."""
    return sum(chance * _RESTLESS[score.difference] for score, chance in prospects(ranking, hand).items())


@cache
def _after_drawing(ranking: Ranking, hand: Ranks) -> list[Ranks]:
    """The hand that is kept after each rank, from the deck that promises more."""

    def kept(side: int) -> list[Ranks]:
        return [min(hand, swapped(hand, side, rank), key=lambda held: mean_rung(ranking, held)) for rank in RANKS]

    def mean(hands: list[Ranks]) -> float:
        return sum(copies * mean_rung(ranking, held) for copies, held in zip(COPIES, hands, strict=True))

    return min(kept(0), kept(1), key=mean)


@cache
def finish(ranking: Ranking, hand: Ranks, draws: int) -> tuple[Mapping[int, float], float]:
    """The chance of each rung with this hand and this many draws, and the mean chips paid."""
    rungs = {ladder(ranking)[score]: chance for score, chance in prospects(ranking, hand).items()}
    if not draws:
        return rungs, 0
    paid = drawing = restless(ranking, hand)
    rungs = {rung: chance * (1 - drawing) for rung, chance in rungs.items()}
    for copies, after in zip(COPIES, _after_drawing(ranking, hand), strict=True):
        later, more = finish(ranking, after, draws - 1)
        share = drawing * copies / sum(COPIES)
        paid += share * more
        for rung, chance in later.items():
            rungs[rung] = rungs.get(rung, 0) + share * chance
    return rungs, paid


def forecast_unread(counts: Counts, ranking: Ranking, draws: int) -> RivalForecast:
    """Forecast a rival of whom nothing is known, without the arrays that only `master` loads."""
    rungs, paid, ways = [0.0] * len(ladder(ranking)), 0.0, sum(counts[0]) * sum(counts[1])
    for hand in HANDS:
        odds, (ends, price) = counts[0][hand[0]] * counts[1][hand[1]] / (ways or 1), finish(ranking, hand, draws)
        paid += odds * price
        for rung, chance in ends.items():
            rungs[rung] += odds * chance
    return RivalForecast(tuple(rungs), paid)
