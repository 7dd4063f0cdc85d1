"""What a person has done across nights. It grows by gains, each of which counts once, and its size is bounded."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from sabacc_tui.games import GAMES
from sabacc_tui.storage.checker import Choice, Flag, ListOf, Pattern, Table, Whole, Words
from sabacc_tui.storage.files import sweep, write_safely
from sabacc_tui.storage.ledger import TALLIES
from sabacc_tui.storage.locks import acquire, lock_for
from sabacc_tui.storage.records import COUNT, FORMAT, read_document, sealed_text

NIGHTS_KEPT = 50
TREND_POINTS = 256
# Seconds to wait for another copy of the game to finish writing.
LOCK_WAIT = 0.5

NET = Whole(-(10**18), 10**18)
NIGHT_ID = Words(64)
TALLY = Table(dict.fromkeys(TALLIES, COUNT))


@dataclass(frozen=True, slots=True)
class Gain:
    """What one person did as a night reached `mark`, a number that only rises as the night goes on."""

    night: str
    mark: int
    title: str
    game: str
    day: str
    shared: bool
    name: str
    stack: int
    net: int
    tally: Mapping[str, int]

    @property
    def bouts(self) -> int:
        return self.tally.get("hands", 0) + self.tally.get("brawls", 0)

    def added_to(self, tally: Mapping[str, int]) -> dict[str, int]:
        total = Counter(tally) + Counter(self.tally)
        total["best_pot"] = max(tally.get("best_pot", 0), self.tally.get("best_pot", 0))
        return dict(+total)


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


_LINE = Table(
    {
        "id": NIGHT_ID,
        "mark": COUNT,
        "title": Words(),
        "game": Choice(GAMES),
        "day": Pattern(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", 'a date such as "2026-05-04"'),
        "shared": Flag(),
        "bouts": COUNT,
        "net": NET,
    },
    required=("id", "mark", "title", "game", "day"),
)
_STATISTICS = Table(
    {
        "format": Whole(1, FORMAT),
        "nights": COUNT,
        "net": NET,
        "tally": TALLY,
        "trend": Pattern(r"(?:-?[0-9]{1,19}(?: |$))*+", "numbers with spaces between them"),
        "latest": ListOf(_LINE, NIGHTS_KEPT),
    },
    required=("format",),
)


@dataclass(frozen=True, slots=True)
class Statistics:
    nights: int = 0
    net: int = 0
    tally: Mapping[str, int] = field(default_factory=dict)
    # `net` from the very start, at even steps.
    trend: tuple[int, ...] = (0,)
    # The last to be played comes first.
    latest: tuple[Line, ...] = ()

    @property
    def bouts(self) -> int:
        return self.tally.get("hands", 0) + self.tally.get("brawls", 0)

    def after(self, gain: Gain) -> Self:
        known = next((line for line in self.latest if line.id == gain.night), None)
        if known and gain.mark <= known.mark:
            return self
        bouts, net = (known.bouts, known.net) if known else (0, 0)
        line = Line(
            gain.night, gain.mark, gain.title, gain.game, gain.day, gain.shared, bouts + gain.bouts, net + gain.net
        )
        return replace(
            self,
            nights=self.nights + (not known),
            net=self.net + gain.net,
            tally=gain.added_to(self.tally),
            trend=self._trend_after(gain),
            latest=(line, *(other for other in self.latest if other is not known))[:NIGHTS_KEPT],
        )

    def _trend_after(self, gain: Gain) -> tuple[int, ...]:
        """Each time the points run out, every other one goes."""
        trend = self.trend
        for bout in range(self.bouts + 1, self.bouts + gain.bouts + 1):
            if bout % (1 << (bout // TREND_POINTS).bit_length()) == 0:
                trend = (*(trend[::2] if len(trend) >= TREND_POINTS else trend), self.net + gain.net)
        return trend

    def document(self) -> dict[str, Any]:
        return asdict(self) | {"trend": " ".join(map(str, self.trend))}

    @classmethod
    def read(cls, file: Path) -> Self:
        found = _STATISTICS.check(read_document(file), file)
        del found["format"]
        found["trend"] = tuple(map(int, found.get("trend", "").split()))[:TREND_POINTS] or (0,)
        found["latest"] = tuple(Line(**line) for line in found.get("latest", ()))
        return cls(**found)


class Totals(Protocol):
    def after(self, gain: Gain) -> Self: ...

    def document(self) -> dict[str, Any]: ...

    @classmethod
    def read(cls, file: Path) -> Self: ...


Sum = TypeVar("Sum", bound=Totals)
Keeper = Callable[[Iterable[Gain]], object]


@dataclass(frozen=True)
class Account(Generic[Sum]):
    """A file of totals, which several tables and several copies of the game may add to."""

    file: Path
    kind: type[Sum]

    def read(self) -> Sum:
        return self.kind.read(self.file) if self.file.exists() else self.kind()

    def add(self, gains: Iterable[Gain]) -> Sum:
        """A faulty file raises and stays as it is."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        acquire(lock := lock_for(self.file), LOCK_WAIT)
        try:
            before = totals = self.read()
            for gain in gains:
                totals = totals.after(gain)
            if totals is not before:
                sweep(self.file)
                write_safely(self.file, sealed_text({"format": FORMAT} | totals.document()))
        finally:
            lock.release()
        return totals
