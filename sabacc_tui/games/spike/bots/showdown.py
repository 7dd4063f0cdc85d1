"""What every hand would win at the showdown, all at once.

A table has a row for each number of cards. Its columns are the totals, and then the kinds of zero. The total 0
stands for a zero that is yet to be dealt, and so is of no kind.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sabacc_tui.cardkit.corellian_deck import LARGEST, Values
from sabacc_tui.games.spike.bots.reading import TOTALS, WORST_FIRST, Floats, Spread, index_of
from sabacc_tui.games.spike.rules.house_rules import SpikeRules
from sabacc_tui.games.spike.rules.ranking import Kind, kind_of_zero
from sabacc_tui.games.spike.rules.view import DEALT, ROUNDS, takes_sabacc_pot

SIZES = range(DEALT, DEALT + ROUNDS + 1)
# Each kind with its tie-break, which matters here only for Pairs.
ZEROS: list[tuple[Kind, int]] = [(kind, 0) for kind in Kind if kind not in (Kind.NULRHEK, Kind.PAIR)]
ZEROS += [(Kind.PAIR, -size) for size in range(1, LARGEST + 1)]

# Of rivals' zeros, by their number of cards: the share that are plain, and that are no better than a Pair.
_RIVALS_ZEROS = {2: (0, 0.99), 3: (0.8, 0.87), 4: (0.6, 0.73), 5: (0.37, 0.86)}
# A hand to come is of no kind yet: about half of all zeros are named.
_NAMED = 0.5

# Each column's total, as an index into a spread.
_TOTAL = index_of(np.array([*TOTALS, *[0] * len(ZEROS)]))
_WORST_FIRST = index_of(np.array(WORST_FIRST))
_WORSE_TOTALS = np.argsort(_WORST_FIRST)[_TOTAL]


class Contender(NamedTuple):
    """A rival who may be at the showdown."""

    # The chance that it stays in with each total, which leaves the chance that it folds.
    stays: Spread
    cards: int
    # What it adds to the pot by staying.
    adds: int


@cache
def column_of_zero(hand: Values) -> int:
    kind, first = kind_of_zero(hand)
    return len(TOTALS) + ZEROS.index((kind, first if kind is Kind.PAIR else 0))


@cache
def _tie_breaks(rivals_cards: int) -> Floats:
    """How often each hand beats a rival's of the same total."""
    plain, pairs = _RIVALS_ZEROS[rivals_cards]
    more_cards = (np.sign(np.array(SIZES) - rivals_cards) + 1) / 2
    table = np.outer(more_cards, np.ones(len(_TOTAL)))
    for column, (kind, first) in enumerate(ZEROS, len(TOTALS)):
        if kind is Kind.SABACC:
            table[:, column] *= plain
        elif kind is Kind.PAIR:
            table[:, column] = plain + (pairs - plain) * (LARGEST + 0.5 + first) / LARGEST
        else:
            table[:, column] = pairs + (1 - pairs) * (kind - Kind.PAIR) / (Kind.PURE_SABACC - Kind.PAIR)
    return table


@cache
def claims(rules: SpikeRules) -> Floats:
    """The chance that each column takes the Sabacc pot if it wins."""
    unknown_zero = _NAMED if rules.pot_needs_name else 1
    return np.array([*(unknown_zero * (TOTALS == 0)), *(takes_sabacc_pot(kind, rules) for kind, _ in ZEROS)], float)


def winnings(rivals: Sequence[Contender], pot: float, prizes: Floats) -> Floats:
    """The table of credits that each hand can expect, with each column's prize from the Sabacc pot."""
    stays = np.array([rival.stays for rival in rivals])
    no_better = stays[:, _WORST_FIRST].cumsum(axis=1)
    folds = np.maximum(1 - no_better[:, -1, None, None], 0)
    ties_lost = 1 - np.array([_tie_breaks(rival.cards) for rival in rivals])
    # By rival, row and column.
    beaten = np.maximum(no_better[:, None, _WORSE_TOTALS] - stays[:, None, _TOTAL] * ties_lost, 0)
    no_threat = beaten + folds
    won = pot + prizes
    if any(adds := [rival.adds for rival in rivals]):
        won = won + np.einsum("r,rij", adds, beaten / np.where(no_threat, no_threat, 1))
    # The Sabacc pot stays where it is if they all fold.
    table: Floats = no_threat.prod(axis=0) * won - prizes * folds.prod()
    return table
