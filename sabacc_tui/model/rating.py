"""A person's rating, from their places against other people in knockouts. Field names are keys in files."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from openskill.models import PlackettLuce

# A rival counts in full once they have played on so many days and against so many others, and at first for a tenth.
KNOWN_DAYS, KNOWN_RIVALS, LEAST_WEIGHT = 3, 4, 0.1
# Every so many days, half of the meetings with a rival are forgotten.
HALF_LIFE = 30
RIVALS_KEPT = 200

# With no drift, or a game that counts for nothing would still move a rating.
_MODEL = PlackettLuce(tau=0)


class Meetings(NamedTuple):
    times: float
    # Days are ordinals.
    day: int


@dataclass(frozen=True, slots=True)
class Rating:
    """openskill's guess at their skill and its doubt about that, and who they have met."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    played: int = 0
    # Knockouts in which they did better than every other person.
    won: int = 0
    days: int = 0
    met: Mapping[str, Meetings] = field(default_factory=dict)

    @property
    def points(self) -> int:
        """The skill that we are sure of, so a lucky newcomer doesn't top the board. Everyone starts at 1,000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))

    def times_met(self, rival: str, today: int) -> float:
        times, day = self.met.get(rival, Meetings(0, today))
        return times * float(0.5 ** (max(today - day, 0) / HALF_LIFE))

    def weight(self, against: str) -> float:
        others = len(self.met.keys() - {against})
        return max(min(self.days / KNOWN_DAYS, 1) * min(others / KNOWN_RIVALS, 1), LEAST_WEIGHT)


def rated(person: str, ratings: Mapping[str, Rating], places: Mapping[str, int], today: int) -> Rating:
    """One person's rating after a knockout, which counts as a match against each other person in it."""
    before = ratings[person]
    mu, sigma, met = before.mu, before.sigma, {}
    for rival in sorted(places.keys() - {person}):
        theirs, times = ratings[rival], before.times_met(rival, today)
        teams = [[_MODEL.rating(mu, sigma)], [_MODEL.rating(theirs.mu, theirs.sigma)]]
        [[full], _] = _MODEL.rate(teams, ranks=[places[person], places[rival]])
        weight = theirs.weight(against=person) / (1 + times**2 / 4)
        mu, sigma = mu + weight * (full.mu - mu), sigma + weight * (full.sigma - sigma)
        met[rival] = Meetings(times + 1, today)
    earlier = [(rival, meetings) for rival, meetings in before.met.items() if rival not in met]
    return replace(
        before,
        mu=mu,
        sigma=sigma,
        played=before.played + 1,
        won=before.won + all(places[person] < places[rival] for rival in met),
        days=before.days + all(day != today for _, day in before.met.values()),
        met=met | dict(earlier[: RIVALS_KEPT - len(met)]),
    )
