"""The exact odds of what the shift will make of a selection, if the best of its new cards are added.

Cards that are alike in value, and in whether they count for the suit, are one kind. That leaves few enough ways to draw
four of them that every one is counted.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sabacc_tui.cardkit.corellian_deck import DECK, LARGEST, Card, total
from sabacc_tui.games.coruscant.rules.target import Target
from sabacc_tui.games.coruscant.rules.view import DEALT

_KINDS = [(value, suited) for value in range(-LARGEST, LARGEST + 1) for suited in (False, True) if value or suited]
# A hand's grade is its distance times `SUIT_COUNTS`, plus the cards that it lacks of five of the suit. Lower is better.
SUIT_COUNTS = DEALT + 1
GRADES = SUIT_COUNTS * (DEALT + 1) * LARGEST


class Outlook(NamedTuple):
    # The chance of ending with each grade.
    grades: NDArray[np.float64]

    def on_target(self, suited: int = 0) -> float:
        """The chance of ending on target with at least this many of the suit."""
        return float(self.grades[: SUIT_COUNTS - suited].sum())


def grade(target: Target, cards: Sequence[Card]) -> int:
    return SUIT_COUNTS * abs(total(cards) - target.total) + DEALT - sum(map(target.suits, cards))


def outlook(target: Target, held: tuple[Card, ...], kept: Sequence[Card]) -> Outlook:
    """For a seat that was dealt `held`, and has seen no other card."""
    count = DEALT - len(kept)
    grades = _best_added(count, target.total - total(kept)) - sum(map(target.suits, kept))
    return Outlook(np.bincount(grades, _chances(target, held, count), GRADES).astype(np.float64))


@cache
def _draws(count: int) -> NDArray[np.intp]:
    """Every draw of this many kinds, a column each, ascending."""
    draws = chain.from_iterable(combinations_with_replacement(range(len(_KINDS)), count))
    return np.fromiter(draws, np.intp).reshape(comb(len(_KINDS) + count - 1, count), count).T.copy()


@lru_cache(maxsize=4 * DEALT)
def _chances(target: Target, held: tuple[Card, ...], count: int) -> NDArray[np.float64]:
    unseen = Counter((card.value, target.suits(card)) for card in (Counter(DECK) - Counter(held)).elements())
    copies, draws = np.array([unseen[kind] for kind in _KINDS], float), _draws(count)
    ways, repeats = np.ones(draws.shape[1]), np.zeros(draws.shape[1])
    for place, kinds in enumerate(draws):
        if place:
            repeats = (repeats + 1) * (kinds == draws[place - 1])
        ways *= np.maximum(copies[kinds] - repeats, 0) / (repeats + 1)
    return ways / comb(unseen.total(), count)


@cache
def _subsets(count: int) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """The total and the suit count of each part of each draw, a row a part."""
    draws = _draws(count)
    sums = np.zeros((2, 1, draws.shape[1]), np.int16)
    for kinds in draws:
        sums = np.concatenate((sums, sums + np.array(_KINDS, np.int16).T[:, None, kinds]), axis=1)
    return sums[0], sums[1]


@cache
def _best_added(count: int, need: int) -> NDArray[np.int16]:
    """The best grade that each draw can make of cards that are this far short, and have none of the suit."""
    totals, suited = _subsets(count)
    grades: NDArray[np.int16] = (SUIT_COUNTS * np.abs(totals - need) + DEALT - suited).min(axis=0)
    return grades
