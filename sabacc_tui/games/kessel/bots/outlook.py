"""What each way of ending a round is worth, as a chance of winning the game."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import prod
from operator import mul
from typing import NamedTuple

from sabacc_tui.games.kessel.bots.usual_play import RivalForecast
from sabacc_tui.games.kessel.rules.cards import Ranking, Ranks, ladder, prospects
from sabacc_tui.games.kessel.rules.places import KesselPlace
from sabacc_tui.games.kessel.rules.steps import Token

# A seat's chance of the game is taken as its share of all the seats' chips, each raised to this power.
STEEPNESS = 1.3
# In chips, what a token is worth if it is kept for a later round.
KEPT_WORTH = {
    Token.FREE_DRAW: 0.4,
    Token.REFUND: 0.8,
    Token.EXTRA_REFUND: 0.9,
    Token.EMBEZZLEMENT: 0.6,
    Token.GENERAL_TARIFF: 0.4,
    Token.TARGET_TARIFF: 0.4,
    Token.GENERAL_AUDIT: 0.8,
    Token.TARGET_AUDIT: 0.5,
    Token.EMBARGO: 0.1,
    Token.IMMUNITY: 0.1,
    Token.EXHAUSTION: 0.4,
    Token.DIRECT_TRANSACTION: 1.2,
    Token.MARKDOWN: 0.2,
    Token.MAJOR_FRAUD: 0.3,
    Token.COOK_THE_BOOKS: 0.4,
    Token.PRIME_SABACC: 0.3,
}


def _strength(chips: float, kept: float) -> float:
    """Half a chip is an even chance of being out."""
    return float((max(chips, 1) + kept) ** STEEPNESS * min(max(chips, 0), 1))


@lru_cache(maxsize=1024)
def _kept(held: tuple[Token, ...]) -> float:
    return sum(KEPT_WORTH[token] for token in held)


def _as_winner(place: KesselPlace) -> float:
    return _strength(max(place.stock + place.pot, 1), _kept(place.tokens))


@cache
def _taxes(ranking: Ranking) -> list[int]:
    return [score.tax for score in ladder(ranking)]


def _from_each_rung(numbers: Iterable[float]) -> list[float]:
    """For each rung, the sum over it and the worse ones. A last 0 stands for the rung past the worst."""
    return [*accumulate(reversed([*numbers]), initial=0.0)][::-1]


class _Standing(NamedTuple):
    """A rival's part in the reveal, for each rung."""

    # The chance that it ends on this rung or a worse one, and its mean strength and its chance of being out if so.
    no_better: list[float]
    strength: list[float]
    out: list[float]
    # Its mean strength if it ends on a worse one.
    strength_if_worse: list[float]


# Most tokens leave most rivals as they were, so one move asks for the same again and again.
@lru_cache(maxsize=64)
def _standing(place: KesselPlace, forecast: RivalForecast, ranking: Ranking) -> _Standing:
    on, taxes, kept, as_winner = forecast.rungs, _taxes(ranking), _kept(place.tokens), _as_winner(place)
    left = [place.stock - forecast.paid - tax for tax in range(taxes[-1] + 1)]
    strengths, outs = [_strength(chips, kept) for chips in left], [min(max(1 - chips, 0), 1) for chips in left]
    no_better = _from_each_rung(on)
    # These two are for losing on a worse rung.
    strength = _from_each_rung(map(mul, on, map(strengths.__getitem__, taxes)))[1:]
    out = _from_each_rung(map(mul, on, map(outs.__getitem__, taxes)))[1:]
    given = [1 / chance if chance else 0 for chance in no_better]
    tying = [below + chance * as_winner for below, chance in zip(strength, on, strict=True)]
    return _Standing(no_better, [*map(mul, tying, given)], [*map(mul, out, given)], [*map(mul, strength, given[1:])])


class _Rung(NamedTuple):
    """What showing a hand on one rung comes to."""

    wins: float
    # If it wins: the chance that every rival is out, and the rivals' strength.
    all_out: float
    left: float
    # The rivals' strength if it loses.
    against: float


@lru_cache(maxsize=16)
def _rungs(rivals: tuple[tuple[KesselPlace, RivalForecast], ...], ranking: Ranking) -> list[_Rung]:
    standings = [_standing(place, forecast, ranking) for place, forecast in rivals]
    no_better, strength, out, if_worse = (zip(*each, strict=True) for each in zip(*standings, strict=True))
    chances = [*map(prod, no_better)]
    rungs, beaten = [], 0.0
    by_rung = zip(chances, chances[1:], map(prod, out), map(sum, strength), map(sum, if_worse), strict=False)
    for wins, all_worse, all_out, left, left_if_worse in by_rung:
        rungs.append(_Rung(wins, all_out, left, beaten / (1 - wins) if wins < 1 - 1e-9 else 0))
        # The rivals' strength in the cases where the best of them is on just this rung.
        beaten += wins * left - all_worse * left_if_worse
    return rungs


class Outlook:
    """What each hand is worth to a seat at the reveal, against these rivals."""

    def __init__(self, me: KesselPlace, rivals: Sequence[tuple[KesselPlace, RivalForecast]], ranking: Ranking) -> None:
        self.me, self.ranking = me, ranking
        self._rungs, mine = _rungs(tuple(rivals), ranking), _as_winner(me)
        # The chance of winning both the round and the game.
        self._winning = [
            wins * (all_out + (1 - all_out) ** 2 * mine / ((1 - all_out) * mine + left + 1e-12))
            for wins, all_out, left, _ in self._rungs
        ]
        self._worths: dict[int, list[float]] = {}

    def by_rung(self, paid: int) -> list[float]:
        """The chance of the game for ending on each rung, after paying this many more chips."""
        if paid not in self._worths:
            taxes, kept = _taxes(self.ranking), _kept(self.me.tokens)
            mine = [_strength(self.me.stock - paid - tax, kept) for tax in range(taxes[-1] + 1)]
            self._worths[paid] = [
                winning + (1 - rung.wins) * mine[tax] / (mine[tax] + rung.against) if mine[tax] else winning
                for winning, rung, tax in zip(self._winning, self._rungs, taxes, strict=True)
            ]
        return self._worths[paid]

    def worth(self, hand: Ranks, paid: int) -> float:
        """The chance of the game, for showing this hand after paying this many more chips."""
        worths, rungs = self.by_rung(paid), ladder(self.ranking)
        return sum([chance * worths[rungs[score]] for score, chance in prospects(self.ranking, hand).items()])

    def round_odds(self, hand: Ranks, paid: int) -> tuple[float, float]:
        """The chance of winning the round, and the mean chips after it."""
        wins = chips = 0.0
        for score, chance in prospects(self.ranking, hand).items():
            won = self._rungs[ladder(self.ranking)[score]].wins
            wins += chance * won
            chips += chance * won * max(self.me.stock + self.me.pot, 1)
            chips += chance * (1 - won) * max(self.me.stock - paid - score.tax, 0)
        return wins, chips
