"""What a hand is worth as it stands, through a shift, and after one more card."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import mul
from typing import NamedTuple

from sabacc_tui.games.sabacc.bots.odds import Values, unseen
from sabacc_tui.games.sabacc.rules.cards import ARRAY, DECK, Kind, SabaccRank, rank_of_total, rank_of_values
from sabacc_tui.games.sabacc.rules.view import HandView

VALUES = sorted({card.value for card in DECK})
_FULL_DECK = [sum(card.value == value for card in DECK) / len(DECK) for value in VALUES]
_PLACES = {value: place for place, value in enumerate(VALUES)}
# The network was trained on this scale, so it keeps a copy that tuning another level can't move.
_STRENGTHS = {23: 0.94, 22: 0.84, 21: 0.75, 20: 0.66, 19: 0.58, 18: 0.5, 17: 0.44, 16: 0.39, 15: 0.35}


class Outlook(NamedTuple):
    strength: float
    sabacc: bool
    array: bool
    bombed: bool
    great: bool
    good: bool
    # The mean strength, and the chance of a bomb-out, once a shift has changed one card.
    shifted: float
    shifted_bomb: float
    # The mean strength after the best draw or switch, and the better of that and standing.
    improved: float
    promise: float


def next_card(view: HandView) -> list[float]:
    """The chance of each of `VALUES`, counting every card that this seat has seen."""
    counts = [0] * len(VALUES)
    for card, count in unseen(view).items():
        counts[_PLACES[card.value]] += count
    cards = sum(counts)
    return [count / cards for count in counts] if cards else _FULL_DECK


def mean(chances: Sequence[float], numbers: Sequence[float]) -> float:
    total: float = sum(map(mul, chances, numbers))
    return total


def keeps(hand: Values) -> list[Values]:
    """What a draw keeps, and then what each switch does."""
    return [hand, *(hand[:place] + hand[place + 1 :] for place in range(len(hand)))]


def chases_array(kept: Values) -> bool:
    return len(kept) == len(set(kept).intersection(ARRAY)) == len(ARRAY) - 1


def strength_of(held: SabaccRank) -> float:
    if held.kind is Kind.ARRAY:
        return 1
    return 0 if held.bombed else _STRENGTHS.get(held.distance, 0.14 + held.distance * 0.013)


class AfterCard(NamedTuple):
    """For each of `VALUES` added to some cards, the strength and whether it is a Sabacc; then full-deck means."""

    strengths: list[float]
    sabaccs: list[bool]
    strength: float
    bomb: float


def _after_card(ranks: Sequence[SabaccRank]) -> AfterCard:
    strengths, bombs = [strength_of(held) for held in ranks], [held.bombed for held in ranks]
    return AfterCard(strengths, [held.sabacc for held in ranks], mean(_FULL_DECK, strengths), mean(_FULL_DECK, bombs))


@cache
def _from_total(total: int) -> AfterCard:
    return _after_card([rank_of_total(total + value) for value in VALUES])


def after_card(kept: Values) -> AfterCard:
    if chases_array(kept):
        return _after_card([rank_of_values((*kept, value)) for value in VALUES])
    return _from_total(sum(kept))


class Prospect(NamedTuple):
    """Means over the hands that new cards from a full deck would make."""

    strength: float
    sabacc: float
    bomb: float


def _certain(held: SabaccRank) -> Prospect:
    return Prospect(strength_of(held), held.sabacc, held.bombed)


def _blend(chances: Sequence[float], prospects: Sequence[Prospect]) -> Prospect:
    return Prospect(*[mean(chances, part) for part in zip(*prospects, strict=True)])


@cache
def _redealt(total: int, count: int) -> Prospect:
    """Arrays are left out."""
    if not count:
        return _certain(rank_of_total(total))
    return _blend(_FULL_DECK, [_redealt(total + value, count - 1) for value in VALUES])


@lru_cache(maxsize=4_000)
def after_shift(locked: Values, loose: Values, redeals: bool) -> Prospect:
    if not loose:
        return _certain(rank_of_values(locked))
    if redeals and len(loose) > 1:
        return _redealt(sum(locked), len(loose))
    outcomes = [after_card(locked + kept) for kept in keeps(loose)[1:]]
    prospects = [Prospect(one.strength, mean(_FULL_DECK, one.sabaccs), one.bomb) for one in outcomes]
    return _blend([1 / len(loose)] * len(loose), prospects)


def after_mending(locked: Values, loose: Values) -> float:
    """The mean strength after the best draw, or switch of an unlocked card."""
    return max([after_card(locked + kept).strength for kept in keeps(loose)])


@lru_cache(maxsize=20_000)
def outlook(hand: Values) -> Outlook:
    held = rank_of_values(hand)
    drawn, *switched = map(after_card, keeps(hand))
    strength, improved = strength_of(held), max(drawn.strength, *(one.strength for one in switched))
    return Outlook(
        strength=strength,
        sabacc=held.sabacc,
        array=held.kind is Kind.ARRAY,
        bombed=held.bombed,
        great=held.distance >= 21,
        good=held.distance >= 18,
        shifted=sum([one.strength for one in switched]) / len(hand),
        shifted_bomb=sum([one.bomb for one in switched]) / len(hand),
        improved=improved,
        promise=max(strength, improved),
    )


@lru_cache(maxsize=4_000)
def outlooks(kept: Values) -> list[tuple[float, ...]]:
    """Each part of the outlook, for each of `VALUES` added to these cards."""
    return list(zip(*[outlook(tuple(sorted((*kept, value)))) for value in VALUES], strict=True))
