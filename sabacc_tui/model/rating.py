"""A person's rating, from their places against other people in knockouts. Field names are keys in files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp, fsum, log, sqrt
from typing import Annotated, NamedTuple

from msgspec import Meta
from openskill.models import PlackettLuce

# A rival counts in full once they have played on so many earlier days.
KNOWN_DAYS = 3
# Keys cost nothing, so all the rivals that a person meets on their first day share one match between them. Each
# knockout uses this part of what is left of it.
NEWCOMERS_PART = 0.25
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

    mu: Annotated[float, Meta(ge=-1000, le=1000)] = _MODEL.mu
    sigma: Annotated[float, Meta(gt=0, le=1000)] = _MODEL.sigma
    played: int = 0
    # Knockouts in which they did better than every other person.
    won: int = 0
    days: int = 0
    met: Mapping[str, Meetings] = field(default_factory=dict)
    # Knockouts on the last day that they played, and knockouts in which they met a newcomer.
    on_last_day: int = 0
    with_newcomers: int = 0

    @property
    def points(self) -> int:
        """The skill that we are sure of, so a lucky newcomer doesn't top the board. Everyone starts at 1,000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))

    def times_met(self, rival: str, today: int) -> float:
        times, day = self.met.get(rival, Meetings(0, today))
        return times * float(0.5 ** (max(today - day, 0) / HALF_LIFE))

    def played_on(self, today: int) -> bool:
        return any(meetings.day == today for meetings in self.met.values())

    def days_before(self, today: int) -> int:
        return max(self.days - self.played_on(today), 0)


def _weights(mine: Rating, rivals: Mapping[str, Rating], today: int) -> dict[str, float]:
    """How much of a whole match each rival counts for."""
    newcomers = [rival for rival, theirs in rivals.items() if not theirs.days_before(today)]
    earlier_today = mine.on_last_day if mine.played_on(today) else 0
    weights = {}
    for rival, theirs in rivals.items():
        if rival in newcomers:
            weights[rival] = NEWCOMERS_PART * (1 - NEWCOMERS_PART) ** mine.with_newcomers / len(newcomers)
        else:
            known = min(theirs.days_before(today) / KNOWN_DAYS, 1)
            weights[rival] = known / (1 + mine.times_met(rival, today) / 3) / (1 + earlier_today**2 / 4)
    # The matches of one knockout share their luck, so four rivals tell only twice as much as one.
    crowd = sqrt(max(fsum(weights.values()), 1))
    return {rival: weight / crowd for rival, weight in weights.items()}


def rated(person: str, ratings: Mapping[str, Rating], places: Mapping[str, int], today: int) -> Rating:
    """One person's rating after a knockout, which counts as a match against each other person in it.

    Every match starts from the ratings before the knockout, so their order makes no difference.
    """
    before, rivals = ratings[person], {rival: ratings[rival] for rival in places if rival != person}
    gains, shrinkings = [], []
    for rival, weight in _weights(before, rivals, today).items():
        teams = [[_MODEL.rating(one.mu, one.sigma)] for one in (before, rivals[rival])]
        [[whole], _] = _MODEL.rate(teams, ranks=[places[person], places[rival]])
        gains.append(weight * (whole.mu - before.mu))
        shrinkings.append(weight * log(whole.sigma / before.sigma))
    met = {rival: Meetings(before.times_met(rival, today) + 1, today) for rival in rivals}
    earlier = [(rival, meetings) for rival, meetings in before.met.items() if rival not in met]
    return Rating(
        mu=before.mu + fsum(gains),
        sigma=before.sigma * exp(fsum(shrinkings)),
        played=before.played + 1,
        won=before.won + all(places[person] < places[rival] for rival in rivals),
        days=before.days_before(today) + 1,
        met=met | dict(earlier[: RIVALS_KEPT - len(met)]),
        on_last_day=before.on_last_day + 1 if before.played_on(today) else 1,
        with_newcomers=before.with_newcomers + any(not theirs.days_before(today) for theirs in rivals.values()),
    )
