"""What each of a server's people has done at its shared tables: a small file each, and all of them in memory."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from sabacc_tui.model.tallies import Tallies, added
from sabacc_tui.schema import BadFile, IntField, ListField, TableField, TextField
from sabacc_tui.storage.ledger import TalliesField
from sabacc_tui.storage.profile import NAMELESS
from sabacc_tui.storage.records import COUNT, FORMAT, read_document
from sabacc_tui.storage.statistics import NET, NIGHT_ID, Account, Gain

FILE = "standing.toml"
# Winnings are kept in whole parts of a starting stack, so that sums are exact.
STACK = 1_000_000
TABLES_KEPT = 8

_STANDING = TableField(
    {
        "format": IntField(1, FORMAT),
        "name": TextField(),
        "winnings": NET,
        "tally": TalliesField(),
        "counted": ListField(TableField({"id": NIGHT_ID, "mark": COUNT}, required=("id", "mark")), TABLES_KEPT),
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
        return asdict(self) | {"counted": [{"id": night, "mark": mark} for night, mark in self.counted]}

    @classmethod
    def read(cls, file: Path) -> Self:
        found = _STANDING.check(read_document(file), file)
        del found["format"]
        return cls(**found | {"counted": tuple((one["id"], one["mark"]) for one in found.get("counted", ()))})


@dataclass(frozen=True, slots=True)
class Rank:
    """A row of the leaderboard as one person sees it. Equal winnings share a place."""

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

    def forget(self, person: str) -> None:
        self._standings.pop(person, None)

    def ranks(self, viewer: str) -> list[Rank]:
        # A copy, because tables add to it from their threads.
        rows = sorted(self._standings.copy().items(), key=lambda row: (-row[1].winnings, row[1].name.casefold()))
        ranks: list[Rank] = []
        for place, (person, standing) in enumerate(rows, 1):
            tied = ranks and ranks[-1].standing.winnings == standing.winnings
            ranks.append(Rank(ranks[-1].place if tied else place, standing, person == viewer))
        return ranks
