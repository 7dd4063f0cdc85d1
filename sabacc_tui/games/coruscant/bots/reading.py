"""Reading rivals: a fixed sample of hands, each weighed by how well it fits what a rival has kept and bet."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sabacc_tui.cardkit.corellian_deck import DECK, LARGEST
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
# The weight of a player who keeps any number of cards, and of one who bets on anything, beside a sound one's 1.
_CARELESS, _RECKLESS = 0.02, 0.03


class Hands(NamedTuple):
    """Each deal of the sample, played once for each number of cards that could be selected."""

    # How readily a player selects so many.
    weight: Floats
    # Before the shift and after it: the cards set aside, and the share of hands that they should beat.
    sizes: tuple[Ints, Ints]
    strengths: tuple[Floats, Floats]
    rank: Ints


def rank(grade: Any, over: Any, high_card: Any, splits_ties: bool) -> Any:
    """Orders final hands, or arrays of them, as `Merit` does, from 0 for the worst."""
    return (GRADES - 1 - grade) * 2 * HIGH_CARDS + (over * HIGH_CARDS + high_card) * (not splits_ties)


@cache
def sample(goal: int, splits_ties: bool) -> Hands:
    # This generator's numbers are the same in every release of numpy.
    deals = np.random.RandomState(0).rand(DEALS, len(DECK)).argsort()[:, : 2 * DEALT]
    cards = np.array([(card.value, Target(goal, DECK[0].suit).suits(card), 1) for card in DECK])[deals]
    parts, each = np.array(list(product((0, 1), repeat=DEALT))), np.arange(DEALS)
    promises = _promises()
    points, suited, size = (parts @ cards[:, :DEALT]).T
    hopes = promises[abs(goal - points), suited, DEALT - size]
    played = []
    for count in range(1, DEALT + 1):
        part = np.where(size == count, hopes, -1).argmax(axis=0)
        kept = cards[:, :DEALT] * parts[part, :, None]
        # The first parts are those of the last cards alone.
        added = cards[:, DEALT:] * parts[: 2 ** (DEALT - count), None, :, None]
        ends = np.moveaxis(kept.sum(axis=1) + added.sum(axis=2), 2, 0)
        high = np.maximum(kept[..., 0].max(axis=1), added[..., 0].max(axis=2))
        ranks = rank(SUIT_COUNTS * abs(ends[0] - goal) + DEALT - ends[1], ends[0] > goal, high, splits_ties)
        played.append(
            (np.full(DEALS, count), ends[2, ranks.argmax(axis=0), each], hopes[part, each], ranks.max(axis=0))
        )
    first, last, hope, final = map(np.array, zip(*played, strict=True))
    keen = np.exp(hope / 0.04)
    weight = (keen / keen.sum(axis=0)).ravel()
    beats = beaten(final.ravel(), weight / DEALS)[final.ravel()]
    return Hands(weight + _CARELESS, (first.ravel(), last.ravel()), (hope.ravel(), beats), final.ravel())


@cache
def _promises() -> Floats:
    table = np.zeros((GRADES // SUIT_COUNTS + 1, SUIT_COUNTS, SUIT_COUNTS))
    for off, suited, new in np.ndindex(table.shape):
        if new < DEALT and suited + new <= DEALT:
            table[off, suited, new] = promise(off, suited, new)
    return table


def beaten(ranks: Ints, weights: Floats) -> Floats:
    """The weight of the hands that each rank beats, with half of those that it ties."""
    level = np.bincount(ranks, weights, RANKS)
    return np.asarray(level.cumsum() - level / 2, float)


def sees(strength: Floats, price: float) -> Floats:
    """The chance that each hand stays in, when that costs this share of the pot that it would make."""
    stays: Floats = 0.15 + 0.85 * np.minimum(strength / (0.25 + 1.1 * price), 1) ** 4
    return stays


class Rival(NamedTuple):
    """The hands that a rival may hold: the chance of each, how good it looks now, and how it will end."""

    chance: Floats
    strength: Floats
    rank: Ints


def read(view: CoruscantView, seat: int) -> Rival:
    hands = sample(view.target.total, view.rules.splits_ties)
    counts = [event.sizes[seat] for event in view.log if isinstance(event, Counted)]
    fit = np.flatnonzero(hands.sizes[0] == counts[0]) if counts else slice(None)
    weight, strength = hands.weight[fit], hands.strengths[0][fit]
    if counts[1:]:
        weight = weight * np.where(hands.sizes[1][fit] == counts[1], 1, _CARELESS)
    likely, strengths, pot = np.ones(len(weight)), iter(hands.strengths), len(view.order) * view.ante
    for event in view.log:
        if isinstance(event, Counted):
            strength, wagers, seats = next(strengths)[fit], 0, len(event.sizes)
        elif isinstance(event, Moved) and isinstance(event.move, (Check, See, Wager)):
            pot, wagers = pot + event.paid, wagers + isinstance(event.move, Wager)
            if event.seat != seat:
                continue
            bets = 0.1 + 0.75 / (1 + np.exp((0.55 + 0.04 * seats - strength) / 0.06))
            if isinstance(event.move, See):
                likely *= sees(strength, event.paid / pot)
            else:
                likely *= 1 - bets if isinstance(event.move, Check) else bets * strength ** (3 * (wagers - 1))
    weight = weight * (likely + _RECKLESS)
    return Rival(weight / weight.sum(), strength, hands.rank[fit])
