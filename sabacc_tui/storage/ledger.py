"""What a night remembers from bout to bout: the `[night]` table of a save. Its size doesn't grow with the hands."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from sabacc_tui.bots import LEVELS
from sabacc_tui.games import GAMES
from sabacc_tui.games.stakes import CHIP, FEWEST_SEATS, MOST_SEATS
from sabacc_tui.storage.checker import Choice, Flag, Kind, ListOf, Pattern, Table, Unfit, Whole, Words
from sabacc_tui.storage.records import COUNT, CREDITS

TREND_POINTS = 32
TALLIES = ("hands", "won", "bombed", "folded", "caught", "array", "sabacc", "best_pot", "brawls", "brawls_won")


@dataclass(frozen=True, slots=True)
class Player:
    """A seat's line in the ledger. All of it is public."""

    id: str
    name: str
    credits: int
    bought: int
    bot: str = ""
    rebuys: tuple[int, ...] = ()
    trend: tuple[int, ...] = ()
    last: str = ""
    tally: Mapping[str, int] = field(default_factory=dict)

    @property
    def net(self) -> int:
        return self.credits - self.bought


@dataclass(frozen=True, slots=True)
class Night:
    """While a bout is in play this is the ledger from before it; once it is `settled`, from after it."""

    name: str
    seed: str
    game: str
    players: tuple[Player, ...]
    dealer: str
    ante: int
    sabacc_pot: int = 0
    sitting: tuple[str, ...] = ()
    bouts: int = 0
    hands: int = 0
    settled: bool = True
    ended: bool = False
    pot_trend: tuple[int, ...] = ()
    unclaimed: int = 0
    notes: tuple[str, ...] = ()

    def player(self, player_id: str) -> Player:
        return next(player for player in self.players if player.id == player_id)

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if not player.bot]


class Numbers(Kind):
    """A run of numbers in one string, which is many times quicker to read and write than a TOML list."""

    allowed = "numbers with spaces between them"

    def read(self, value: object, place: str) -> tuple[int, ...]:
        return tuple(map(int, Pattern(r"(?:[0-9]{1,15}(?: |$))*+", self.allowed).read(value, place).split()))


_ID = Words(64)
_PLAYER = Table(
    {
        "id": _ID,
        "name": Words(),
        "credits": CREDITS,
        "bought": CREDITS,
        "bot": Choice(("", *LEVELS)),
        "rebuys": Numbers(),
        "trend": Numbers(),
        "last": Words(80, may_be_empty=True),
        "tally": Table(dict.fromkeys(TALLIES, COUNT)),
    },
    required=("id", "name", "credits", "bought"),
)
_NIGHT = Table(
    {
        "name": Words(),
        "seed": Words(200),
        "game": Choice(GAMES),
        "players": ListOf(_PLAYER, MOST_SEATS, FEWEST_SEATS),
        "dealer": _ID,
        "ante": Whole(CHIP, CREDITS.most, CHIP),
        "sabacc_pot": CREDITS,
        "sitting": ListOf(_ID, MOST_SEATS),
        "bouts": COUNT,
        "hands": COUNT,
        "settled": Flag(),
        "ended": Flag(),
        "pot_trend": Numbers(),
        "unclaimed": COUNT,
        "notes": ListOf(Words(300), 100),
    },
    required=("name", "seed", "game", "players", "dealer", "ante", "sitting", "settled"),
)


def night_from(table: object) -> Night:
    found = _NIGHT.read(table, "night")
    found["players"] = tuple(Player(**player) for player in found["players"])
    night = Night(**found)
    ids = {player.id for player in night.players}
    repeated = len(ids) < len(night.players) or len(set(night.sitting)) < len(night.sitting)
    if repeated or not ids.issuperset((night.dealer, *night.sitting)):
        raise Unfit("night: each player needs an id of their own, and dealer and sitting must name those ids.")
    return night


def night_table(night: Night) -> dict[str, Any]:
    return _table(night, _NIGHT) | {"players": [_table(player, _PLAYER) for player in night.players]}


def _table(entry: Night | Player, kind: Table) -> dict[str, Any]:
    table = {key.name: getattr(entry, key.name) for key in fields(entry)}
    return table | {key: " ".join(map(str, table[key])) for key in table if isinstance(kind.keys[key], Numbers)}
