"""The best way through the draws that are left, over every order that the unseen cards could come in.

Every hand and every rank drawn is worked out at once. An array has an axis for each draw so far, the latest first, and
then the hand's two. An axis that makes no difference has a length of 1.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sabacc_tui.engine.bots import ROUNDING
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.kessel.bots.odds import Counts
from sabacc_tui.games.kessel.bots.outlook import Outlook
from sabacc_tui.games.kessel.bots.reading import ByHand, finishes
from sabacc_tui.games.kessel.rules.cards import RANKS, Card, Deck, Ranks, swapped
from sabacc_tui.games.kessel.rules.steps import Draw, Stand, Take

# The decks that have been drawn from, the latest first.
Sides = tuple[int, ...]

_RANKS = np.arange(len(RANKS))
# It indexes as one hand does, and gives a number for each.
_EVERY_HAND: Any = tuple(np.indices((len(RANKS), len(RANKS))))


class Course(NamedTuple):
    """A point from which a seat plays its best. If it has a `side`, it has just paid to draw from that deck."""

    hand: Ranks
    paid: int
    # The turns that it may still draw in.
    turns: int
    side: int | None = None
    # The decks that it has drawn from on the way, and the ranks that came.
    sides: Sides = ()
    ranks: tuple[int, ...] = ()


@lru_cache(maxsize=64)
def _next_card(deck: tuple[int, ...], from_this_deck: tuple[bool, ...]) -> Any:
    """The chance of each rank, after every way that the draws before it could have gone."""
    ranks = _RANKS.reshape(-1, *[1] * len(from_this_deck), 1, 1)
    counts = np.array(deck, float).take(ranks)
    for axis, drawn in enumerate(from_this_deck, 1):
        if drawn:
            counts = np.maximum(counts - (ranks == ranks.swapaxes(0, axis)), 0)
    return counts / max(sum(deck) - sum(from_this_deck), 1)


class DrawSearch:
    """Finds what each course is worth. Later discards can't be known, so later turns only draw or stand."""

    def __init__(self, outlook: Outlook, counts: Counts) -> None:
        self.outlook, self.counts = outlook, counts
        self._shown: dict[int, ByHand] = {}
        self._draws: dict[tuple[int, int, int, Sides], Any] = {}

    def _showing(self, paid: int) -> ByHand:
        if paid not in self._shown:
            rungs = finishes(self.outlook.ranking, 0)[..., :-1]
            self._shown[paid] = np.einsum("sbr,r", rungs, self.outlook.by_rung(paid))
        return self._shown[paid]

    def _may_draw(self, paid: int, turns: int) -> bool:
        return turns > 0 and paid < self.outlook.me.stock

    def _best(self, paid: int, turns: int, sides: Sides) -> Any:
        """The worth of the best of standing and drawing from either deck."""
        if not self._may_draw(paid, turns):
            return self._showing(paid)
        sand, blood = (self._drawing(paid + 1, turns - 1, side, sides) for side in (0, 1))
        return np.maximum(np.maximum(self._showing(paid), sand), blood)

    def _drawing(self, paid: int, turns: int, side: int, sides: Sides) -> Any:
        """The worth of a draw that has been paid for, keeping the better card."""
        key = paid, turns, side, sides
        if key not in self._draws:
            chances = _next_card(self.counts[side], tuple([earlier == side for earlier in sides]))
            if self._may_draw(paid, turns):
                dropped = self._best(paid, turns, (side, *sides))
                kept = dropped[_RANKS, ..., _RANKS, None] if side else dropped[_RANKS, ..., None, _RANKS, :]
            else:
                dropped = self._showing(paid)
                kept = dropped.T[:, :, None] if side else dropped[:, None, :]
            self._draws[key] = np.einsum("i...,i...", np.maximum(dropped, kept), chances)
        return self._draws[key]

    def _worths(self, course: Course) -> Any:
        hand, paid, turns, side, sides, ranks = course
        table = self._best(paid, turns, sides) if side is None else self._drawing(paid, turns, side, sides)
        if ranks:
            return np.broadcast_to(table, [len(RANKS)] * (len(ranks) + len(hand)))[*ranks, *hand]
        return table[hand]

    def worth(self, course: Course) -> float:
        return float(self._worths(course))

    def courses(self, hand: Ranks, turns: int, price: int | None, tops: Mapping[Deck, Card]) -> dict[Move, Course]:
        """Where each move of this turn leads, the first of `turns`. With no `price`, it must stand."""
        if price is None or price > self.outlook.me.stock:
            return {Stand(): Course(hand, 0, turns - 1)}
        # A draw is as good now as later, so a hand that stands by choice is one that means to stay.
        courses: dict[Move, Course] = {Stand(): Course(hand, 0, 0)}
        for deck, top in tops.items():
            courses[Take(deck)] = Course(swapped(hand, deck.side, top.rank), price, turns - 1)
            courses[Draw(deck)] = Course(hand, price, turns - 1, deck.side)
        return courses

    def best_by_hand(self, turns: int, price: int | None, tops: Mapping[Deck, Card]) -> ByHand:
        """The worth of the best move, for every hand."""
        best: ByHand = np.max([*map(self._worths, self.courses(_EVERY_HAND, turns, price, tops).values())], axis=0)
        return best

    def best_of(self, *courses: Course) -> Course:
        """The course that is worth most, and of equals the first."""
        worths = [*map(self.worth, courses)]
        return next(course for course, worth in zip(courses, worths, strict=True) if worth >= max(worths) - ROUNDING)

    def round_odds(self, course: Course) -> tuple[float, float]:
        """The chance of winning the round, and the mean chips after it."""
        if course.side is None and self._may_draw(course.paid, course.turns):
            paying = course._replace(paid=course.paid + 1, turns=course.turns - 1)
            course = self.best_of(course._replace(turns=0), paying._replace(side=0), paying._replace(side=1))
        hand, paid, turns, side, sides, ranks = course
        if side is None:
            return self.outlook.round_odds(hand, paid)
        gone = [rank for earlier, rank in zip(sides, ranks, strict=True) if earlier == side]
        counts = [count - gone.count(rank) for rank, count in enumerate(self.counts[side])]
        wins = chips = 0.0
        for rank, count in enumerate(counts):
            if count:
                drawn = ((side, *sides), (rank, *ranks)) if turns else ((), ())
                after = (Course(held, paid, turns, None, *drawn) for held in (hand, swapped(hand, side, rank)))
                won, left = self.round_odds(self.best_of(*after))
                wins, chips = wins + won * count / sum(counts), chips + left * count / sum(counts)
        return wins, chips
