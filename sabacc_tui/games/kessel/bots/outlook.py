"""What each way of ending a round is worth, as a chance of winning the game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import prod
from typing import NamedTuple

from sabacc_tui.games.kessel.bots.odds import Counts, unseen
from sabacc_tui.games.kessel.bots.reading import Belief, forecast, fresh, read_rivals
from sabacc_tui.games.kessel.rules.cards import Ranking, Ranks, ladder, prospects
from sabacc_tui.games.kessel.rules.places import Place, Places
from sabacc_tui.games.kessel.rules.steps import Token
from sabacc_tui.games.kessel.rules.view import KesselView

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


@dataclass(frozen=True, slots=True)
class Position:
    """A view as a bot understands it, which can be changed to ask what if."""

    seat: int
    places: Places
    ranking: Ranking
    counts: Counts
    rivals: Mapping[int, Belief]
    # How many more cards each rival has turns for.
    draws: Mapping[int, int]

    @classmethod
    def of(cls, view: KesselView, reads: bool = True) -> "Position":
        assert view.seat
        counts, others = unseen(view), [seat for seat in view.order if seat != view.seat]
        draws = {seat: max(view.moves_left(seat) - view.places[seat].embargoed, 0) for seat in others}
        if reads:
            return cls(view.seat, view.places, view.ranking, counts, read_rivals(view, counts), draws)
        return cls(
            view.seat, view.places, view.ranking, counts, dict.fromkeys(others, fresh(counts)), dict.fromkeys(others, 2)
        )

    def having(self, place: Place) -> "Position":
        return replace(self, places={**self.places, self.seat: place})


def _strength(chips: float, kept: float) -> float:
    """Half a chip is an even chance of being out."""
    return float((max(chips, 1) + kept) ** STEEPNESS * min(max(chips, 0), 1))


def _kept(place: Place) -> float:
    return sum(KEPT_WORTH[token] for token in place.tokens)


class _Rival(NamedTuple):
    """For each rung: the chance of ending on it, and sums over it and the worse ones."""

    on: list[float]
    no_better: list[float]
    # Its strength, and its chance of being out, if it loses on a worse rung.
    strength_below: list[float]
    out_below: list[float]
    as_winner: float


def _rival(position: Position, seat: int) -> _Rival:
    place = position.places[seat]
    on, paid = forecast(position.rivals[seat], position.ranking, min(position.draws[seat], place.stock))
    kept, rival = _kept(place), _Rival(on, [], [], [], _strength(max(place.stock + place.pot, 1), _kept(place)))
    chance = strength = out = 0.0
    for score, rung in reversed(list(ladder(position.ranking).items())):
        rival.strength_below.insert(0, strength)
        rival.out_below.insert(0, out)
        left = place.stock - paid - score.tax
        chance += on[rung]
        strength += on[rung] * _strength(left, kept)
        out += on[rung] * min(max(1 - left, 0), 1)
        rival.no_better.insert(0, chance)
    return rival


class Outlook:
    def __init__(self, position: Position) -> None:
        self.position, self.me = position, position.places[position.seat]
        self._kept, self._rungs = _kept(self.me), ladder(position.ranking)
        self._worth: dict[tuple[Ranks, int], float] = {}
        rivals = [_rival(position, seat) for seat in position.rivals]
        # For each rung: the chance that it wins, the game's chance then, and the rivals' strength if it loses.
        self._wins: list[float] = []
        self._if_won: list[float] = []
        self._against: list[float] = []
        mine, beaten = _strength(max(self.me.stock + self.me.pot, 1), self._kept), 0.0
        for rung in self._rungs.values():
            wins = prod(rival.no_better[rung] for rival in rivals)
            self._wins.append(wins)
            self._against.append(beaten / (1 - wins) if wins < 1 - 1e-9 else 0)
            if not wins:
                self._if_won.append(0)
                continue
            left = sum((r.strength_below[rung] + r.on[rung] * r.as_winner) / r.no_better[rung] for r in rivals)
            all_out = prod(rival.out_below[rung] for rival in rivals) / wins
            self._if_won.append(all_out + (1 - all_out) ** 2 * mine / ((1 - all_out) * mine + left + 1e-12))
            # The rivals' strength in the cases where the best of them is on just this rung.
            worse = [rival.no_better[rung] - rival.on[rung] for rival in rivals]
            beaten += wins * left
            if all(chance > 0 for chance in worse):
                beaten -= prod(worse) * sum(
                    r.strength_below[rung] / odds for r, odds in zip(rivals, worse, strict=True)
                )

    def worth(self, hand: Ranks, paid: int) -> float:
        """The chance of the game, for showing this hand after paying this many more chips."""
        if (worth := self._worth.get((hand, paid))) is None:
            worth = 0.0
            for score, chance in prospects(self.position.ranking, hand).items():
                rung, mine = self._rungs[score], _strength(self.me.stock - paid - score.tax, self._kept)
                if_lost = mine / (mine + self._against[rung]) if mine else 0
                worth += chance * (self._wins[rung] * self._if_won[rung] + (1 - self._wins[rung]) * if_lost)
            self._worth[hand, paid] = worth
        return worth

    def round_odds(self, hand: Ranks, paid: int) -> tuple[float, float]:
        """The chance of winning the round, and the mean chips after it."""
        wins = chips = 0.0
        for score, chance in prospects(self.position.ranking, hand).items():
            won = self._wins[self._rungs[score]]
            wins += chance * won
            chips += chance * won * max(self.me.stock + self.me.pot, 1)
            chips += chance * (1 - won) * max(self.me.stock - paid - score.tax, 0)
        return wins, chips
