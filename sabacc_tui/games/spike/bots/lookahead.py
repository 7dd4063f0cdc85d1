"""What a hand is worth with best play, over every card that could be drawn and every roll of the dice.

Cards that have been drawn are not drawn again. Later swaps are left out, since rivals decide what the discard will be.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from sabacc_tui.games.spike.bots.odds import Odds
from sabacc_tui.games.spike.rules.cards import LARGEST, Values

_VALUES = range(-LARGEST, LARGEST + 1)


class Payoffs(NamedTuple):
    # At the showdown: a hand that totals 0, and any other by its total and its number of cards.
    zero: Callable[[Values], float]
    nulrhek: Callable[[int, int], float]
    # The chance of a double at each roll, and what it leaves: so many new cards, with so many moves to go.
    double: float = 0
    redealt: Callable[[int, int], float] = lambda cards, moves: 0
    fee: int = 0


@lru_cache(maxsize=4096)
def _keeps(hand: Values) -> tuple[Values, ...]:
    """What may be kept before a draw: all of the hand, or all but one card."""
    return (hand, *dict.fromkeys(hand[:place] + hand[place + 1 :] for place in range(len(hand))))


@lru_cache(maxsize=16_384)
def _with(hand: Values, value: int) -> Values:
    return tuple(sorted((*hand, value)))


class Lookahead:
    """`moves` counts the card phases still to come, and `drawn` has the cards that have left `deck` on the way."""

    def __init__(self, deck: Mapping[int, int], payoffs: Payoffs) -> None:
        self._ways = [deck.get(value, 0) for value in _VALUES]
        self._size = sum(self._ways)
        self._payoffs = payoffs
        self._nulrheks: dict[tuple[int, int], list[float]] = {}
        self._last_draws: dict[Values, tuple[list[float], float]] = {}
        self._best: dict[tuple[Values, int, Values], float] = {}

    def after(self, odds: Odds, moves: int) -> float:
        """A move that is made now, without its fee."""
        if not odds.draws:
            return self.before_roll(odds.kept, moves)
        outcomes = (ways * self.before_roll(_with(odds.kept, new), moves, (new,)) for new, ways in odds.draws.items())
        return sum(outcomes) / sum(odds.draws.values())

    def before_roll(self, hand: Values, moves: int, drawn: Values = ()) -> float:
        return self._rolled(self.after_roll(hand, moves, drawn), len(hand), moves)

    def after_roll(self, hand: Values, moves: int, drawn: Values = ()) -> float:
        if not moves:
            return self._payoffs.nulrhek(points, len(hand)) if (points := sum(hand)) else self._payoffs.zero(hand)
        key = hand, moves, drawn
        if (best := self._best.get(key)) is None:
            best = self._best[key] = self._best_move(hand, moves - 1, drawn)
        return best

    def _rolled(self, holding: float, cards: int, moves: int) -> float:
        return holding + self._payoffs.double * (self._payoffs.redealt(cards, moves) - holding)

    def _best_move(self, hand: Values, moves: int, drawn: Values) -> float:
        """Of standing, gaining and replacing."""
        sums = []
        for kept in _keeps(hand):
            if moves:
                worths = [self.after_roll(_with(kept, new), moves, _with(drawn, new)) for new in _VALUES]
                weighted = sum(map(mul, worths, self._ways))
            else:
                worths, weighted = self._last_draws.get(kept) or self._last_draw(kept)
            for value in drawn:
                weighted -= worths[value + LARGEST]
            sums.append(weighted)
        left, cards = self._size - len(drawn), len(hand)
        drawing = max(self._rolled(sums[0] / left, cards + 1, moves), self._rolled(max(sums[1:]) / left, cards, moves))
        return max(self._rolled(self.after_roll(hand, moves, drawn), cards, moves), drawing - self._payoffs.fee)

    def _last_draw(self, kept: Values) -> tuple[list[float], float]:
        """The worth of adding each value, and their sum over the deck. Only a zero needs more than its total."""
        key = points, cards = sum(kept), len(kept) + 1
        if key not in self._nulrheks:
            self._nulrheks[key] = [self._payoffs.nulrhek(points + new, cards) if points + new else 0 for new in _VALUES]
        worths = self._nulrheks[key].copy()
        if abs(points) <= LARGEST:
            worths[LARGEST - points] = self._payoffs.zero(_with(kept, -points))
        self._last_draws[kept] = found = worths, sum(map(mul, worths, self._ways))
        return found
