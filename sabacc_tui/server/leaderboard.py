"""What each of a server's people has done at its shared tables, season by season."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, NamedTuple

import msgspec

from sabacc_tui.engine.credits import Net
from sabacc_tui.model.night import Player
from sabacc_tui.model.rating import Rating, rated
from sabacc_tui.model.tallies import Tallies, added
from sabacc_tui.server.database import Database
from sabacc_tui.storage.profile import NAMELESS

# Winnings are kept in whole parts of a starting stack, so that sums are exact.
STACK = 1_000_000
RANKS_SHOWN = 500

_COLUMNS = "name, winnings, tally, rating"

Order = Literal["winnings", "points"]


@dataclass(frozen=True, slots=True)
class Standing:
    name: str = NAMELESS
    winnings: Net = 0
    tally: Tallies = field(default_factory=dict)
    rating: Rating = field(default_factory=Rating)

    @property
    def stacks(self) -> float:
        return self.winnings / STACK

    @property
    def points(self) -> int | None:
        return self.rating.points if self.rating.played else None


def _standing(name: str, winnings: int, tally: str, rating: str) -> Standing:
    return Standing(name, winnings, json.loads(tally), msgspec.json.decode(rating, type=Rating))


@dataclass(frozen=True, slots=True)
class Placing:
    """A row of the leaderboard as one person sees it. Equals share a place."""

    place: int
    standing: Standing
    mine: bool


class Listed(NamedTuple):
    """A row of the leaderboard as the host sees it."""

    id: str
    name: str
    points: int | None
    winnings: int


class Leaderboard:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def season(self) -> int:
        """The season that is being played, counted from 1."""
        return int(self._database.value("SELECT season FROM server"))

    def start_season(self) -> None:
        with self._database.transaction(durable=True):
            self._database.run("UPDATE server SET season = season + 1")

    def standing(self, person: str, season: int = 0) -> Standing | None:
        query = f"SELECT {_COLUMNS} FROM standings WHERE player = ? AND season = ?"
        rows = self._database.rows(query, person, season or self.season)
        return _standing(*rows[0]) if rows else None

    def put(self, person: str, standing: Standing, season: int = 0) -> None:
        self._database.run(
            f"REPLACE INTO standings (player, season, points, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(person, season or self.season, standing.points, standing.name, standing.winnings),
            *(json.dumps(standing.tally), msgspec.json.encode(standing.rating).decode()),
        )

    def add(self, person: str, name: str, winnings: int, tally: Tallies) -> None:
        with self._database.transaction():
            old = self.standing(person) or Standing()
            self.put(person, replace(old, name=name, winnings=old.winnings + winnings, tally=added(old.tally, tally)))

    def rate(self, people: Sequence[Player]) -> None:
        """Rate a knockout for all these people, or for none."""
        places, today = {one.id: one.place for one in people}, date.today().toordinal()
        with self._database.transaction():
            standings = {one.id: self.standing(one.id) or Standing() for one in people}
            ratings = {person: standing.rating for person, standing in standings.items()}
            for one in people:
                self.put(
                    one.id, replace(standings[one.id], name=one.name, rating=rated(one.id, ratings, places, today))
                )

    def erase(self, person: str) -> None:
        """Delete what they have earned this season. They start afresh with their next game."""
        with self._database.transaction(durable=True):
            self._database.run("DELETE FROM standings WHERE player = ? AND season = ?", person, self.season)

    def entries(self, season: int = 0) -> list[Listed]:
        query = "SELECT player, name, points, winnings FROM standings WHERE season = ? ORDER BY winnings DESC"
        return [Listed(*row) for row in self._database.rows(query, season or self.season)]

    def size(self, order: Order, season: int = 0) -> int:
        return int(
            self._database.value(f"SELECT count({order}) FROM standings WHERE season = ?", season or self.season)
        )

    def rank_of(self, person: str, order: Order, season: int = 0) -> Placing | None:
        standing = self.standing(person, season)
        if not standing or (score := getattr(standing, order)) is None:
            return None
        query = f"SELECT count(*) FROM standings WHERE season = ? AND {order} > ?"
        return Placing(self._database.value(query, season or self.season, score) + 1, standing, mine=True)

    def ranks(self, viewer: str, order: Order, season: int = 0) -> list[Placing]:
        """The top of the board, and after it the viewer's row if that is lower."""
        rows = self._database.rows(
            f"SELECT player, {order}, {_COLUMNS} FROM standings WHERE season = ? AND {order} IS NOT NULL "
            f"ORDER BY {order} DESC, name COLLATE NOCASE LIMIT {RANKS_SHOWN}",
            season or self.season,
        )
        places: dict[int, int] = {}
        ranks = [
            Placing(places.setdefault(score, place), _standing(*values), person == viewer)
            for place, (person, score, *values) in enumerate(rows, 1)
        ]
        if not any(rank.mine for rank in ranks) and (mine := self.rank_of(viewer, order, season)):
            ranks.append(mine)
        return ranks
