"""What a person has done across nights. It grows by gains, each of which counts once, and its size is bounded."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Self

from msgspec import Meta

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.credits import Count, Net
from sabacc_tui.model import tallies
from sabacc_tui.model.rivals import Rival, with_meetings
from sabacc_tui.model.tallies import Tallies
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.converting import from_table, to_table
from sabacc_tui.storage.records import read_own
from sabacc_tui.text import listed

NIGHTS_KEPT = 50
TREND_POINTS = 256


@dataclass(frozen=True, slots=True)
class ScoreChange:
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
class CountedNight:
    """One night, as far as it has been counted."""

    id: str
    mark: Count
    title: str
    game: str
    day: Annotated[str, Meta(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
    shared: bool = False
    bouts: Count = 0
    net: Net = 0


@dataclass(frozen=True, slots=True)
class Statistics:
    nights: Count = 0
    net: Net = 0
    tally: Tallies = field(default_factory=dict)
    # `net` from the very start, at even steps.
    trend: tuple[int, ...] = (0,)
    # The last to be played comes first.
    latest: tuple[CountedNight, ...] = ()
    rivals: Mapping[str, Rival] = field(default_factory=dict)

    @property
    def bouts(self) -> int:
        return tallies.bouts(self.tally)

    def after(self, gain: ScoreChange, day: str) -> Self:
        known = next((line for line in self.latest if line.id == gain.night), None)
        if known and gain.mark <= known.mark:
            return self
        bouts, net = (known.bouts, known.net) if known else (0, 0)
        line = CountedNight(
            gain.night, gain.mark, gain.title, gain.game, day, gain.shared, bouts + gain.bouts, net + gain.net
        )
        return replace(
            self,
            nights=self.nights + (not known),
            net=self.net + gain.net,
            tally=tallies.added(self.tally, gain.tally),
            trend=self._trend_after(gain),
            latest=(line, *(other for other in self.latest if other is not known))[:NIGHTS_KEPT],
            rivals=with_meetings(self.rivals, gain.met),
        )

    def after_all(self, gains: Iterable[ScoreChange], day: str) -> Self:
        return reduce(lambda so_far, gain: so_far.after(gain, day), gains, self)

    def _trend_after(self, gain: ScoreChange) -> tuple[int, ...]:
        """The trend with this gain's bouts added. Each time the points run out, every other one goes."""
        trend = self.trend
        for bout in range(self.bouts + 1, self.bouts + gain.bouts + 1):
            if bout % (1 << (bout // TREND_POINTS).bit_length()) == 0:
                trend = (*(trend[::2] if len(trend) >= TREND_POINTS else trend), self.net + gain.net)
        return trend

    def document(self) -> dict[str, Any]:
        return to_table(self) | {"rivals": [{"name": name, **to_table(one)} for name, one in self.rivals.items()]}

    @classmethod
    def read(cls, file: Path) -> Self:
        document = read_own(file)
        rivals = from_table(document.pop("rivals", []), list[_NamedRival], file, "rivals")
        statistics = from_table(document, cls, file)
        if any(line.game not in GAMES for line in statistics.latest):
            raise BadFile(file, f"latest: each game must be {listed(GAMES, 'or')}.")
        by_name = {one.name: Rival(one.counts, one.bluffs, one.last_brawl, one.hands_since_brawl) for one in rivals}
        return replace(statistics, trend=statistics.trend or (0,), rivals=by_name)


@dataclass(frozen=True, slots=True, kw_only=True)
class _NamedRival(Rival):
    name: str


Keeper = Callable[[Iterable[ScoreChange]], object]
