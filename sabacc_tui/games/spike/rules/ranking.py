"""Which hand beats which, and why."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from sabacc_tui.cardkit.corellian_deck import LARGEST, Card, Values, total, values
from sabacc_tui.text import signed


class Kind(IntEnum):
    NULRHEK = 0
    SABACC = 1
    PAIR = 2
    RULE_OF_TWO = 3
    BANTHAS_WILD = 4
    STRAIGHT_KHYRON = 5
    GEE_WHIZ = 6
    SQUADRON = 7
    RHYLET = 8
    YEE_HAA = 9
    FLEET = 10
    FULL_SABACC = 11
    PURE_SABACC = 12

    @property
    def title(self) -> str:
        return {Kind.YEE_HAA: "Yee-Haa", Kind.RULE_OF_TWO: "Rule of Two"}.get(self, self.name.replace("_", " ").title())

    @property
    def named(self) -> bool:
        return self >= Kind.PAIR


class SpikeRank(NamedTuple):
    """A hand's worth at the showdown. The greater wins, so the fields are the tie-breaks in their order."""

    kind: Kind
    # The kind's own tie-break: a size, negated, or a Nulrhek's `nearness`.
    first: int
    cards: int
    positives: int
    highest: int

    @property
    def zero(self) -> bool:
        return self.kind is not Kind.NULRHEK


def nearness(points: int) -> int:
    """A sort key that is greater for a total nearer to 0, and then for plus."""
    return -2 * abs(points) + (1 if points > 0 else 0)


def rank_of_values(hand: Values) -> SpikeRank:
    points, positives = sum(hand), [value for value in hand if value > 0]
    kind, first = (Kind.NULRHEK, nearness(points)) if points else kind_of_zero(hand)
    return SpikeRank(kind, first, len(hand), sum(positives), max(positives, default=0))


def rank(cards: Sequence[Card]) -> SpikeRank:
    return rank_of_values(values(cards))


@cache
def kind_of_zero(hand: Values) -> tuple[Kind, int]:
    """The kind of a hand that totals 0, and that kind's own tie-break."""
    counts = Counter(abs(value) for value in hand if value)
    if not counts:
        return Kind.PURE_SABACC, 0
    sizes, sylops = sorted(counts), hand.count(0)
    # The largest set, and of two pairs the lower.
    size = max(sizes, key=counts.__getitem__)
    sets = sorted(counts.values(), reverse=True)
    if sets == [4] and sylops:
        return (Kind.FULL_SABACC, 0) if size == LARGEST else (Kind.FLEET, -size)
    if sets == [2] and sylops == 1:
        return Kind.YEE_HAA, -size
    if sets == [3, 2] and len(set(hand)) == 2:
        return Kind.RHYLET, -size
    if sets == [4]:
        return Kind.SQUADRON, -size
    if sizes == [1, 2, 3, 4, LARGEST]:
        return Kind.GEE_WHIZ, 0
    if len(hand) == len(sizes) == 4 and sizes[-1] - sizes[0] == 3:
        return Kind.STRAIGHT_KHYRON, -sizes[0]
    if sets[0] >= 3:
        return Kind.BANTHAS_WILD, -size
    if sets[:2] == [2, 2]:
        return Kind.RULE_OF_TWO, -size
    return (Kind.PAIR, -size) if sets[0] == 2 else (Kind.SABACC, 0)


def name(cards: Sequence[Card]) -> str:
    """'Yee-Haa', or a Nulrhek's total."""
    held = rank(cards)
    return held.kind.title if held.zero else signed(total(cards))


def describe(cards: Sequence[Card]) -> str:
    """The hand's name, as a sentence has it."""
    return name(cards) if rank(cards).kind in (Kind.NULRHEK, Kind.BANTHAS_WILD) else f"a {name(cards)}"


_FIRST_TIE_BREAKS = {
    Kind.RHYLET: "the smaller three",
    Kind.BANTHAS_WILD: "the smaller three",
    Kind.STRAIGHT_KHYRON: "the lower run",
    Kind.RULE_OF_TWO: "the smaller low pair",
    Kind.FLEET: "the smaller four",
    Kind.SQUADRON: "the smaller four",
}


def why_it_beats(winner: Sequence[Card], loser: Sequence[Card]) -> str:
    """The first thing that tells two hands of different rank apart, in words."""
    best, second = rank(winner), rank(loser)
    if best.kind != second.kind:
        return f"{describe(winner)} beats {describe(loser)}"
    if not best.zero and total(winner) == -total(loser):
        return f"{name(winner)} beats {name(loser)}, as plus wins a tie"
    if not best.zero and best.first != second.first:
        return f"{name(winner)} is nearer to 0 than {name(loser)}"
    tie_breaks = (
        (_FIRST_TIE_BREAKS.get(best.kind, "the smaller pair"), -best.first, -second.first),
        ("more cards", best.cards, second.cards),
        ("the higher plus total", best.positives, second.positives),
        ("the higher plus card", best.highest, second.highest),
    )
    words, won, lost = next(tie_break for tie_break in tie_breaks if tie_break[1] != tie_break[2])
    return f"a tie, won by {words}, {won} to {lost}"
