"""What each of a server's people has done at its shared tables: a small file each, and all of them in memory."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Self

from sabacc_tui.model.night import Player
from sabacc_tui.model.rating import RIVALS_KEPT, Meetings, Rating, rated
from sabacc_tui.model.tallies import Tallies, added
from sabacc_tui.schema import BadFile, FloatField, IntField, ListField, TableField, TextField
from sabacc_tui.storage.ledger import TalliesField
from sabacc_tui.storage.locks import acquire, lock_for
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.storage.records import COUNT, FORMAT, read_document
from sabacc_tui.storage.statistics import LOCK_WAIT, NET, NIGHT_ID, Account, Gain

FILE = "standing.toml"
# Winnings are kept in whole parts of a starting stack, so that sums are exact.
STACK = 1_000_000
TABLES_KEPT = 8

_MEETINGS = TableField(
    {"id": TextField(64), "times": FloatField(0, COUNT.most), "day": COUNT}, required=("id", "times", "day")
)
_RATING = TableField(
    {
        "mu": FloatField(-1000, 1000),
        "sigma": FloatField(0.001, 1000),
        "played": COUNT,
        "won": COUNT,
        "days": COUNT,
        "met": ListField(_MEETINGS, RIVALS_KEPT),
    }
)
_STANDING = TableField(
    {
        "format": IntField(1, FORMAT),
        "name": TextField(),
        "winnings": NET,
        "tally": TalliesField(),
        "counted": ListField(TableField({"id": NIGHT_ID, "mark": COUNT}, required=("id", "mark")), TABLES_KEPT),
        "rating": _RATING,
        "rated": ListField(NIGHT_ID, TABLES_KEPT),
    },
    required=("format", "name"),
)


@dataclass(frozen=True, slots=True)
class Standing:
    name: str = NAMELESS
    winnings: int = 0
    tally: Tallies = field(default_factory=dict)
    # How far each of their latest tables has been counted, the last one first.
    counted: tuple[tuple[str, int], ...] = ()
    rating: Rating = field(default_factory=Rating)
    # Their latest knockouts, so that none counts twice.
    rated: tuple[str, ...] = ()

    @property
    def stacks(self) -> float:
        return self.winnings / STACK

    def after(self, gain: Gain) -> Self:
        if gain.mark <= dict(self.counted).get(gain.night, -1):
            return self
        others = (entry for entry in self.counted if entry[0] != gain.night)
        return replace(
            self,
            name=gain.name,
            winnings=self.winnings + round(gain.net * STACK / gain.stack),
            tally=added(self.tally, gain.tally),
            counted=((gain.night, gain.mark), *others)[:TABLES_KEPT],
        )

    def document(self) -> dict[str, Any]:
        met = [{"id": rival, "times": times, "day": day} for rival, (times, day) in self.rating.met.items()]
        counted = [{"id": night, "mark": mark} for night, mark in self.counted]
        return asdict(self) | {"counted": counted, "rating": asdict(self.rating) | {"met": met}}

    @classmethod
    def read(cls, file: Path) -> Self:
        found = _STANDING.check(read_document(file), file)
        del found["format"]
        rating = found.get("rating", {})
        met = {one["id"]: Meetings(one["times"], one["day"]) for one in rating.get("met", ())}
        found["rating"] = Rating(**rating | {"met": met})
        return cls(**found | {"counted": tuple((one["id"], one["mark"]) for one in found.get("counted", ()))})


@dataclass(frozen=True, slots=True)
class Rank:
    """A row of the leaderboard as one person sees it. Equals share a place."""

    place: int
    standing: Standing
    mine: bool


class Leaderboard:
    def __init__(self, players: Path) -> None:
        self.players = players
        self._standings: dict[str, Standing] = {}

    def open(self) -> list[str]:
        """Read everyone's standing, and say what went wrong with any."""
        troubles = []
        for file in sorted(self.players.glob(f"*/{FILE}")):
            try:
                self._standings[file.parent.name] = Standing.read(file)
            except BadFile as fault:
                troubles.append(f"{fault} That player is off the leaderboard until it is mended or deleted.")
        return troubles

    def add(self, person: str, gains: Iterable[Gain]) -> None:
        self._standings[person] = Account(self.players / person / FILE, Standing).add(gains)

    def rate(self, night: str, people: Sequence[Player]) -> None:
        ratings = {one.id: self._standings.get(one.id, Standing()).rating for one in people}
        places, today = {one.id: one.place for one in people}, date.today().toordinal()

        def after(person: Player, standing: Standing) -> Standing:
            if night in standing.rated:
                return standing
            rating = rated(person.id, ratings, places, today)
            return replace(standing, name=person.name, rating=rating, rated=(night, *standing.rated)[:TABLES_KEPT])

        for person in people:
            account = Account(self.players / person.id / FILE, Standing)
            self._standings[person.id] = account.change(partial(after, person))

    def standings(self) -> dict[str, Standing]:
        return self._standings.copy()

    def erase(self, person: str) -> None:
        """All that they have earned goes, and they start afresh with their next game."""
        file = self.players / person / FILE
        acquire(lock := lock_for(file), LOCK_WAIT)
        try:
            file.unlink(missing_ok=True)
            self.forget(person)
        finally:
            lock.release()

    def forget(self, person: str) -> None:
        self._standings.pop(person, None)

    def ranks(self, viewer: str) -> list[Rank]:
        """By stacks won."""
        return self._ranked(viewer, lambda standing: standing.winnings)

    def ranks_by_rating(self, viewer: str) -> list[Rank]:
        return self._ranked(viewer, lambda standing: standing.rating.points if standing.rating.played else None)

    def _ranked(self, viewer: str, score: Callable[[Standing], int | None]) -> list[Rank]:
        # A copy, because tables add to it from their threads.
        scored = ((score(standing), person, standing) for person, standing in self._standings.copy().items())
        rows = [(points, person, standing) for points, person, standing in scored if points is not None]
        rows.sort(key=lambda row: (-row[0], row[2].name.casefold()))
        places: dict[int, int] = {}
        return [
            Rank(places.setdefault(points, place), standing, person == viewer)
            for place, (points, person, standing) in enumerate(rows, 1)
        ]
