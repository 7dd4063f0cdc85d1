"""Reading rivals: how likely each total is, from what they have discarded, swapped for and bet."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sabacc_tui.cardkit.corellian_deck import DECK
from sabacc_tui.cardkit.moves import Bet, Check, Moved, Raise, See, Stand
from sabacc_tui.games.spike.rules.events import Played, RoundBegan, Shifted
from sabacc_tui.games.spike.rules.ranking import nearness
from sabacc_tui.games.spike.rules.steps import Discarding, Replace
from sabacc_tui.games.spike.rules.view import DEALT, ROUNDS, SpikeView

# Totals beyond this are counted with it.
FARTHEST = 20
TOTALS = np.arange(-FARTHEST, FARTHEST + 1)
WORST_FIRST: list[int] = sorted(TOTALS.tolist(), key=nearness)

Floats = NDArray[np.float64]
# A weight for each of `TOTALS`.
Spread = Floats

_CARDS = {value: ways / len(DECK) for value, ways in Counter(card.value for card in DECK).items()}


def _by_distance(*weights: float) -> Spread:
    """A spread from the weights at 0, 1, 2... from zero. The last stands for anything further."""
    return np.array(weights, float).take(abs(TOTALS), mode="clip")


# How readily a player does each thing. None is 0, since people bluff and blunder.
_STANDS = _by_distance(1, 0.8, 0.55, 0.35, 0.15, 0.06, 0.02)
_DRAWS = _by_distance(0.02, 0.25, 0.5, 0.7, 0.9, 1)
# Nobody draws to a total that no card can mend.
_DRAWS_TO = np.where(abs(TOTALS) <= 8, 1, 0.2)
_SWAPS_TO = _by_distance(1, 0.9, 0.75, 0.55, 0.35, 0.2, 0.12, 0.05)
_BETTING: dict[type, Spread] = {
    Check: _by_distance(0.35, 0.65, 0.9, 1),
    Bet: _by_distance(1, 0.5, 0.2, 0.12, 0.08),
    Raise: _by_distance(1, 0.2, 0.08, 0.05),
}
# For a bet of the pot in the last round.
_SEES = _by_distance(1, 0.85, 0.6, 0.45, 0.35, 0.3, 0.2)
# How often a sound player stands when no swap helps.
_SETTLES = _by_distance(1, 0.95, 0.8, 0.5, 0.2, 0)


def index_of(points: Any) -> Any:
    """Where a total lies in a spread, or each of an array of totals."""
    return np.minimum(np.maximum(points, -FARTHEST), FARTHEST) + FARTHEST


def _moved(spread: Spread, change: int) -> Spread:
    return np.bincount(index_of(TOTALS + change), spread, len(TOTALS)).astype(float)


def _after(spread: Spread, leads_to: Floats) -> Spread:
    """The spread after a step, given the chance that it leads from each total to each other."""
    after: Spread = np.einsum("i,ij", spread, leads_to)
    return after


@cache
def _one_card() -> Floats:
    """The chance that one more card leads from each total to each other."""
    leads_to = np.zeros((len(TOTALS), len(TOTALS)))
    for value, chance in _CARDS.items():
        leads_to[index_of(TOTALS), index_of(TOTALS + value)] += chance
    return leads_to


@cache
def dealt(cards: int) -> Spread:
    return _after(dealt(cards - 1), _one_card()) if cards else _by_distance(1, 0)


@cache
def _sound_move() -> Floats:
    """The chance that one sound move leads from each total to each other."""
    leads_to = np.zeros((len(TOTALS), len(TOTALS)))
    for points, row, settles in zip(TOTALS.tolist(), leads_to, _SETTLES, strict=True):
        left = 1.0
        for target in reversed(WORST_FIRST):
            if abs(target) < min(abs(points), 5):
                # The discard less one of two or three held cards must be just this change.
                chance = left * 2.5 * max(21 - abs(target - points), 0) / 21**2
                row[index_of(target)], left = chance, left - chance
        row[index_of(points)] += left * settles
        row += left * (1 - settles) * _one_card()[index_of(int(points / 4))]
    return leads_to


def played_on(spread: Spread, moves: int) -> Spread:
    for _ in range(moves):
        spread = _after(spread, _sound_move())
    return spread


def sees(price: float, moves: int) -> Spread:
    """The chance that each total stays in, when that costs this share of the pot that it would make."""
    return _SEES ** (3 * price / (1 + 0.4 * moves))


def _after_cards(spread: Spread, event: Played) -> Spread:
    move = event.move
    if isinstance(move, Stand):
        return spread * _STANDS
    if isinstance(move, Discarding) and event.taken:
        change = event.taken.value - move.card.value
        helps = np.where(abs(TOTALS + change) <= abs(TOTALS), 1, 0.05)
        return _moved(spread * helps, change) * _SWAPS_TO
    spread = spread * _DRAWS
    if isinstance(move, Replace):
        spread = _moved(spread, -move.card.value)
    return _after(spread * _DRAWS_TO, _one_card())


def read(view: SpikeView, seats: Sequence[int]) -> dict[int, Spread]:
    """The chance of each total that these rivals may have now."""
    spreads = dict.fromkeys(seats, dealt(DEALT))
    # How many cards each seat holds that hasn't moved since it was dealt them.
    untouched = dict.fromkeys(seats, DEALT)
    moves, pot = ROUNDS, len(view.order) * view.ante
    for event in view.log:
        if isinstance(event, RoundBegan):
            moves = ROUNDS - event.round
        elif isinstance(event, Shifted):
            untouched = {seat: len(event.hands[seat]) for seat in seats}
            spreads = {seat: dealt(cards) for seat, cards in untouched.items()}
        elif isinstance(event, Played):
            if (seat := event.seat) in spreads:
                if (cards := untouched.pop(seat, 0)) and isinstance(event.move, Discarding):
                    spreads[seat] = _moved(dealt(cards - 1), event.move.card.value)
                spreads[seat] = _after_cards(spreads[seat], event)
        elif isinstance(event, Moved):
            pot += event.paid
            if (seat := event.seat) in spreads:
                likely = sees(event.paid / pot, moves) if isinstance(event.move, See) else _BETTING[type(event.move)]
                spreads[seat] = spreads[seat] * likely
    return {seat: spread / spread.sum() for seat, spread in spreads.items()}
