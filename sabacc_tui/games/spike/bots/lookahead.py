"""What a hand is worth with best play, over every card that could be drawn and every roll of the dice.

Cards that have been drawn are not drawn again. Later swaps are left out, since rivals decide what the discard will be.
Every value of a drawn card is worked out at once: an array has an axis for each draw so far, the latest first.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sabacc_tui.cardkit.corellian_deck import LARGEST, Values
from sabacc_tui.games.spike.bots.odds import Odds
from sabacc_tui.games.spike.bots.reading import Floats, index_of
from sabacc_tui.games.spike.bots.showdown import SIZES, column_of_zero

_VALUES = range(-LARGEST, LARGEST + 1)


class Payoffs(NamedTuple):
    # What each hand gets, in a table like that of `winnings`.
    showdown: Floats
    # The chance of a double at each roll, and what it leaves: so many new cards, with so many moves to go.
    double: float = 0
    redealt: Callable[[int, int], float] = lambda cards, moves: 0
    fee: int = 0


class _Held(NamedTuple):
    """A hand to come: cards that are held now, and those from some of the draws, which count from 0."""

    known: Values
    draws: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return len(self.known) + len(self.draws)

    def less_one(self) -> Iterator["_Held"]:
        for at in range(len(self.known)):
            yield _Held(self.known[:at] + self.known[at + 1 :], self.draws)
        for at in range(len(self.draws)):
            yield _Held(self.known, self.draws[:at] + self.draws[at + 1 :])


def _values_of(draw: int) -> NDArray[np.int_]:
    """The values that a draw may bring, along its own axis."""
    return np.arange(_VALUES.start, _VALUES.stop).reshape(-1, *[1] * draw)


@lru_cache(maxsize=4096)
def _columns(hand: _Held) -> NDArray[np.uint8]:
    """The hand's column at the showdown, for every value of its drawn cards."""
    drawn = np.broadcast_arrays(*map(_values_of, hand.draws))
    totals = np.array(sum(hand.known) + sum(drawn))
    columns, zeros = np.array(index_of(totals), np.uint8), totals == 0
    if drawn:
        ways_to_zero = np.transpose([values[zeros] for values in drawn]).tolist()
        columns[zeros] = [column_of_zero(tuple(sorted((*hand.known, *way)))) for way in ways_to_zero]
    elif zeros:
        columns[zeros] = column_of_zero(hand.known)
    return columns


class Lookahead:
    """Finds what a hand is worth.

    `moves` counts the card phases still to come, and `drawn` the cards that have left `deck` on the way.
    """

    def __init__(self, deck: Mapping[int, int], payoffs: Payoffs) -> None:
        self._ways = np.array([deck.get(value, 0) for value in _VALUES], float)
        self._payoffs = payoffs
        self._chances: dict[int, Floats] = {}
        self._draws: dict[tuple[_Held, int, int], Floats] = {}

    def after(self, odds: Odds, moves: int) -> float:
        """The worth of a move that is made now, without its fee."""
        if not odds.draws:
            return self.before_roll(odds.kept, moves)
        hand, ways = _Held(odds.kept, (0,)), np.array([odds.draws.get(value, 0) for value in _VALUES])
        return float(self._rolled((self._best(hand, moves, 1) * ways).sum() / ways.sum(), hand.size, moves))

    def before_roll(self, hand: Values, moves: int) -> float:
        return float(self._rolled(self.after_roll(hand, moves), len(hand), moves))

    def after_roll(self, hand: Values, moves: int) -> float:
        return float(self._best(_Held(hand), moves, 0))

    def _rolled(self, holding: Any, cards: int, moves: int) -> Any:
        double = self._payoffs.double
        return holding * (1 - double) + double * self._payoffs.redealt(cards, moves)

    def _best(self, hand: _Held, moves: int, drawn: int) -> Any:
        """The worth of the best of standing, gaining and replacing, just after a roll."""
        cards, fee = hand.size, self._payoffs.fee
        if not moves:
            return self._payoffs.showdown[cards - SIZES.start].take(_columns(hand))
        moves -= 1
        replacing, *others = (self._drawing(kept, moves, drawn) for kept in hand.less_one())
        for other in others:
            replacing = np.maximum(replacing, other)
        standing = self._rolled(self._best(hand, moves, drawn), cards, moves)
        return np.maximum(standing, np.maximum(replacing, self._drawing(hand, moves, drawn)) - fee)

    def _drawing(self, kept: _Held, moves: int, drawn: int) -> Floats:
        """The worth of adding a card to these."""
        key = kept, moves, drawn
        if key not in self._draws:
            hand = _Held(kept.known, (*kept.draws, drawn))
            mean = np.einsum("i...,i...", self._best(hand, moves, drawn + 1), self._next_card(drawn))
            self._draws[key] = self._rolled(mean, hand.size, moves)
        return self._draws[key]

    def _next_card(self, drawn: int) -> Floats:
        """The chance of each value, after every way that the draws before it could have gone."""
        if drawn not in self._chances:
            values = _values_of(drawn)
            gone = sum(values == _values_of(earlier) for earlier in range(drawn))
            self._chances[drawn] = (self._ways.reshape(values.shape) - gone) / (self._ways.sum() - drawn)
        return self._chances[drawn]
