"""Reading rivals: a fixed sample of hands, each weighed by how well it fits what a rival has kept and bet."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sabacc_tui.cardkit.corellian_deck import DECK, LARGEST
from sabacc_tui.cardkit.judging import MOST_WAGERS
from sabacc_tui.cardkit.moves import Check, Moved, See, Wager
from sabacc_tui.games.coruscant.bots.levels import promise
from sabacc_tui.games.coruscant.bots.odds import GRADES, SUIT_COUNTS
from sabacc_tui.games.coruscant.rules.events import Counted
from sabacc_tui.games.coruscant.rules.target import Target
from sabacc_tui.games.coruscant.rules.view import DEALT, CoruscantView

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

DEALS = 3000
# Each grade has a rank for each high card, under the target and over it.
HIGH_CARDS = LARGEST + 1
RANKS = GRADES * 2 * HIGH_CARDS
# Beside a sound player's 1: one who keeps any number of cards, who bets on anything, and who keeps five to bluff.
_CARELESS, _RECKLESS, _POSING = 0.02, 0.006, 0.003


class Hands(NamedTuple):
    """Hands that a rival may hold: the weight of each, the share of hands that it looks to beat, and its end."""

    weight: Floats
    strength: Floats
    rank: Ints


def rank(grade: Any, over: Any, high_card: Any, splits_ties: bool) -> Any:
    """Orders final hands, or arrays of them, as `Merit` does, from 0 for the worst."""
    return (GRADES - 1 - grade) * 2 * HIGH_CARDS + (over * HIGH_CARDS + high_card) * (not splits_ties)


@cache
def _sample(goal: int, splits_ties: bool) -> tuple[Hands, Ints]:
    """Each deal as it is best played from each size of selection, a row a size, and how many cards it ends with."""
    # This generator's numbers are the same in every release of numpy.
    deals = np.random.RandomState(0).rand(DEALS, len(DECK)).argsort()[:, : 2 * DEALT]
    cards = np.array([(card.value, Target(goal, DECK[0].suit).suits(card), 1) for card in DECK])[deals]
    parts, each, rows = np.array(list(product((0, 1), repeat=DEALT))), np.arange(DEALS), []
    points, suited, size = (parts @ cards[:, :DEALT]).T
    hopes = np.vectorize(promise)(abs(goal - points), suited, DEALT - size)
    for count in range(1, DEALT + 1):
        part = np.where(size == count, hopes, -1).argmax(axis=0)
        kept = cards[:, :DEALT] * parts[part, :, None]
        # The first parts are those of the last few cards alone, so they serve for the new cards.
        added = cards[:, DEALT:] * parts[: 2 ** (DEALT - count), None, :, None]
        total, of_suit, held = np.moveaxis(kept.sum(axis=1) + added.sum(axis=2), 2, 0)
        high = np.maximum(kept[..., 0].max(axis=1), added[..., 0].max(axis=2))
        ranks = rank(SUIT_COUNTS * abs(total - goal) + DEALT - of_suit, total > goal, high, splits_ties)
        rows.append((hopes[part, each], ranks.max(axis=0), held[ranks.argmax(axis=0), each]))
    strength, final, sizes = map(np.array, zip(*rows, strict=True))
    keenness = np.exp(strength / 0.04)
    return Hands(keenness / keenness.sum(axis=0), strength, final), sizes


def beaten(ranks: Ints, weights: Floats) -> Floats:
    """The weight of the hands that each rank beats, with half of those that it ties."""
    level = np.bincount(ranks.ravel(), weights.ravel(), RANKS)
    return np.asarray(level.cumsum() - level / 2, float)


def sees(strength: Floats, price: float) -> Floats:
    """The chance that each hand stays in, when that costs this share of the pot that it would make."""
    stays: Floats = 0.15 + 0.85 * np.minimum(strength / (0.25 + 1.1 * price), 1) ** 4
    return stays


def _wagers(strength: Floats, price: float, seats: int, earlier: int) -> Floats:
    """The chance that each hand wagers this share of the pot that it makes, after so many wagers in the round."""
    # Wagers come mostly from hands within this much of the top.
    room = (0.5 - 0.03 * seats - 0.3 * min(price, 0.5)) / 2**earlier
    wagers: Floats = 0.1 / (seats - 1) / 4**earlier + 0.375 * (1 + np.tanh(2.5 * (strength + room - 1) / room))
    return wagers


def read(view: CoruscantView, seat: int) -> Hands:
    """The hands that this rival may hold, with weights that add up to 1."""
    hands, final_sizes = _sample(view.target.total, view.rules.splits_ties)
    weight, strength, final = hands
    likely, fits, pot, row = np.ones(DEALS), np.ones(DEALS), len(view.order) * view.ante, None
    for event in view.log:
        if isinstance(event, Moved):
            pot += event.paid
        match event:
            case Counted(sizes) if row is None:
                row, earlier, seats = sizes[seat] - 1, 0, len(sizes)
                weight, strength, final = (column[row] for column in hands)
            case Counted(sizes):
                earlier, seats, fits = 0, len(sizes), np.where(final_sizes[row] == sizes[seat], 1, _CARELESS)
                strength = beaten(hands.rank, hands.weight / DEALS)[final]
            case Moved(mover, Check()) if mover == seat:
                likely *= 1 - _wagers(strength, 0.3, seats, 0)
            case Moved(mover, See(), paid) if mover == seat:
                likely *= sees(strength, paid / pot)
            case Moved(mover, Wager(), paid):
                if mover == seat:
                    likely *= _wagers(strength, paid / pot, seats, earlier)
                earlier = min(earlier + 1, MOST_WAGERS)
    weight = fits * ((weight + _CARELESS) * (likely + _RECKLESS) + _POSING * bool(row == DEALT - 1))
    return Hands(weight / weight.sum(), strength, final)
