"""What a person has done across nights. It grows by gains, each of which counts once, and its size is bounded."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Any, Self

from sabacc_tui.catalog import GAMES
from sabacc_tui.model import tallies
from sabacc_tui.model.rivals import BLUFFS_KEPT, MOST_RIVALS, Counts, Rival, with_meetings
from sabacc_tui.model.tallies import Tallies
from sabacc_tui.schema import BoolField, ChoiceField, IntField, ListField, PatternField, TableField, TextField
from sabacc_tui.storage.ledger import Numbers, TalliesField
from sabacc_tui.storage.records import COUNT, FORMAT, read_document

NIGHTS_KEPT = 50
TREND_POINTS = 256

NET = IntField(-(10**18), 10**18)
NIGHT_ID = TextField(64)


@dataclass(frozen=True, slots=True)
class Gain:
    """What one person did as a night reached `mark`, a number that only rises as the night goes on."""

    night: str
    mark: int
    title: str
    game: str
    shared: bool
    net: int
    tally: Tallies
    # What they saw of each patron.
    met: Mapping[str, Rival] = field(default_factory=dict)

    @property
    def bouts(self) -> int:
        return tallies.bouts(self.tally)


@dataclass(frozen=True, slots=True)
class Line:
    """One night, as far as it has been counted."""

    id: str
    mark: int
    title: str
    game: str
    day: str
    shared: bool = False
    bouts: int = 0
    net: int = 0


_LINE = TableField(
    {
        "id": NIGHT_ID,
        "mark": COUNT,
        "title": TextField(),
        "game": ChoiceField(GAMES),
        "day": PatternField(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", 'a date such as "2026-05-04"'),
        "shared": BoolField(),
        "bouts": COUNT,
        "net": NET,
    },
    required=("id", "mark", "title", "game", "day"),
)
_RIVAL = TableField(
    {
        "name": TextField(),
        "counts": Numbers(),
        "bluffs": ListField(TextField(80), BLUFFS_KEPT),
        "last_brawl": ChoiceField(("won", "lost")),
        "hands_since_brawl": COUNT,
    },
    required=("name", "counts"),
)
_STATISTICS = TableField(
    {
        "format": IntField(1, FORMAT),
        "nights": COUNT,
        "net": NET,
        "tally": TalliesField(),
        "trend": PatternField(r"(?:-?[0-9]{1,19}(?: |$))*+", "numbers with spaces between them"),
        "latest": ListField(_LINE, NIGHTS_KEPT),
        "rivals": ListField(_RIVAL, MOST_RIVALS),
    },
    required=("format",),
)


@dataclass(frozen=True, slots=True)
class Statistics:
    nights: int = 0
    net: int = 0
    tally: Tallies = field(default_factory=dict)
    # `net` from the very start, at even steps.
    trend: tuple[int, ...] = (0,)
    # The last to be played comes first.
    latest: tuple[Line, ...] = ()
    rivals: Mapping[str, Rival] = field(default_factory=dict)

    @property
    def bouts(self) -> int:
        return tallies.bouts(self.tally)

    def after(self, gain: Gain, day: str) -> Self:
        known = next((line for line in self.latest if line.id == gain.night), None)
        if known and gain.mark <= known.mark:
            return self
        bouts, net = (known.bouts, known.net) if known else (0, 0)
        line = Line(gain.night, gain.mark, gain.title, gain.game, day, gain.shared, bouts + gain.bouts, net + gain.net)
        return replace(
            self,
            nights=self.nights + (not known),
            net=self.net + gain.net,
            tally=tallies.added(self.tally, gain.tally),
            trend=self._trend_after(gain),
            latest=(line, *(other for other in self.latest if other is not known))[:NIGHTS_KEPT],
            rivals=with_meetings(self.rivals, gain.met),
        )

    def after_all(self, gains: Iterable[Gain], day: str) -> Self:
        return reduce(lambda so_far, gain: so_far.after(gain, day), gains, self)

    def _trend_after(self, gain: Gain) -> tuple[int, ...]:
        """Each time the points run out, every other one goes."""
        trend = self.trend
        for bout in range(self.bouts + 1, self.bouts + gain.bouts + 1):
            if bout % (1 << (bout // TREND_POINTS).bit_length()) == 0:
                trend = (*(trend[::2] if len(trend) >= TREND_POINTS else trend), self.net + gain.net)
        return trend

    def document(self) -> dict[str, Any]:
        # Not `asdict`, whose deep copy a server would pay for after every hand.
        latest = [{key: getattr(line, key) for key in _LINE.keys} for line in self.latest]
        rivals = [_rival_table(name, rival) for name, rival in self.rivals.items()]
        totals = {"nights": self.nights, "net": self.net, "tally": self.tally, "trend": " ".join(map(str, self.trend))}
        return totals | {"latest": latest, "rivals": rivals}

    @classmethod
    def read(cls, file: Path) -> Self:
        found = _STATISTICS.check(read_document(file), file)
        del found["format"]
        found["trend"] = tuple(map(int, found.get("trend", "").split()))[:TREND_POINTS] or (0,)
        found["latest"] = tuple(Line(**line) for line in found.get("latest", ()))
        found["rivals"] = dict(map(_rival_from, found.get("rivals", ())))
        return cls(**found)


def _rival_table(name: str, rival: Rival) -> dict[str, Any]:
    table = {"name": name, **rival._asdict(), "counts": " ".join(map(str, rival.counts))}
    return {key: value for key, value in table.items() if value}


def _rival_from(table: dict[str, Any]) -> tuple[str, Rival]:
    name, counts = table.pop("name"), table.pop("counts")
    return name, Rival(Counts(*counts[: len(Counts._fields)]), **table)


Keeper = Callable[[Iterable[Gain]], object]
