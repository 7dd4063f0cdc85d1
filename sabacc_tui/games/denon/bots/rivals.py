"""What each ending is worth against rivals whose hands end with known chances.

Rivals roll independently, so the ways to place them are counted with exponential generating functions: a series has,
at index k, the chance that k given rivals all do something, over k factorial. A product of series shares them out.
"""

from math import factorial

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.games.denon.bots.odds import Chances, State

Series = list[float]
DISTANCES = range(SABACC + 1)


class Rivals:
    """Values an ending against this many rivals. A split counts as even, though its odd chips go by seat."""

    def __init__(self, endings: Chances, count: int) -> None:
        self.count = count
        honest, cheating, out = [0.0] * len(DISTANCES), [0.0] * len(DISTANCES), 0.0
        for ending, chance in endings.items():
            if ending.out:
                out += chance
            else:
                (cheating if ending.skifter else honest)[abs(ending.net)] += chance
        # The lead passes a distance if nobody is there, or if two or more are and the tie exposes them all.
        passed = [[0.0 if k == 1 else term for k, term in enumerate(self._any(chance))] for chance in cheating]
        gone_below = [self._any(out)]
        for distance in DISTANCES:
            gone_below.append(_times(gone_below[-1], passed[distance]))
        stake = 1 / (count + 1)
        self._out_share = stake * self._chance(gone_below[-1])
        self._shares: dict[tuple[int, bool], float] = {}
        self._ties: dict[int, float] = {}
        gone_above = self._any(0)
        for distance in reversed(DISTANCES):
            leading = _times(gone_above, self._any(out + sum(honest[:distance]) + sum(cheating[:distance])))
            splitting = [term / (k + 1) for k, term in enumerate(self._any(honest[distance]))]
            self._shares[distance, False] = self._chance(leading, splitting, self._any(cheating[distance]))
            # A Skifter wins alone or not at all, but its stake comes back if the tie leaves nobody standing.
            nobody_left = self._chance(gone_above, self._some(cheating[distance]), gone_below[distance])
            self._shares[distance, True] = self._chance(leading) + stake * nobody_left
            self._ties[distance] = self._chance(leading, self._some(honest[distance] + cheating[distance]))
            gone_above = _times(gone_above, passed[distance])

    def share(self, ending: State) -> float:
        """The expected share of the pot, a stake that goes back included."""
        return self._out_share if ending.out else self._shares[abs(ending.net), ending.skifter]

    def tie(self, ending: State) -> float:
        """The chance that a tie for the lead exposes this seat's Skifter."""
        return self._ties[abs(ending.net)] if ending.skifter else 0.0

    def _any(self, chance: float) -> Series:
        return [chance**k / factorial(k) for k in range(self.count + 1)]

    def _some(self, chance: float) -> Series:
        return [0.0, *self._any(chance)[1:]]

    def _chance(self, series: Series, *more: Series) -> float:
        for other in more:
            series = _times(series, other)
        return series[self.count] * factorial(self.count)


def _times(left: Series, right: Series) -> Series:
    return [sum([left[i] * right[k - i] for i in range(k + 1)]) for k in range(len(left))]
