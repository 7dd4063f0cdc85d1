"""What a night remembers from bout to bout: the `[night]` table of a save. Its size doesn't grow with the hands."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from sabacc_tui.bots import DEFAULT_LEVEL, LEVELS
from sabacc_tui.games import GAMES
from sabacc_tui.games.stakes import CHIP, FEWEST_SEATS, MOST_SEATS
from sabacc_tui.storage.checker import Choice, Flag, Kind, ListOf, Pattern, Table, Unfit, Whole, Words
from sabacc_tui.storage.records import COUNT, CREDITS

TREND_POINTS = 32
MOST_LEFT = 24
LONGEST_CLOCK = 600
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
    # At a shared table: sitting out until they return, and giving up the seat when this bout is over.
    away: bool = False
    leaving: bool = False

    @property
    def net(self) -> int:
        return self.credits - self.bought

    @property
    def here(self) -> bool:
        return not (self.away or self.leaving)


@dataclass(frozen=True, slots=True)
class Room:
    """What the opener of a shared table has chosen. One with a `code` is for those who know it."""

    opener: str
    bots: str = DEFAULT_LEVEL
    code: str = ""
    clock: int = 45
    coach: bool = True


@dataclass(frozen=True, slots=True)
class Grudge:
    """Trouble that waits for an answer: first from the thrower, and once the drink is `thrown`, from the target."""

    thrower: str
    target: str
    why: str
    thrown: bool = False

    @property
    def asked(self) -> str:
        return self.target if self.thrown else self.thrower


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
    room: Room | None = None
    # The latest to have given up a seat, who get their credits back with it.
    left: tuple[Player, ...] = ()
    grudge: Grudge | None = None
    # The hand that the latest grudge came from, and whether the bout on the table is a brawl that broke out.
    last_trouble: int = 0
    brawling: bool = False
    # What statistics know it by, whatever its name or file. Unlike the seed it is no secret.
    id: str = ""

    def player(self, player_id: str) -> Player:
        return next(player for player in self.players if player.id == player_id)

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.players if not player.leaving]

    @property
    def people(self) -> list[Player]:
        return [player for player in self.seated if not player.bot]

    @property
    def sole_person(self) -> str | None:
        """Whose night it is, unless it is shared."""
        return self.people[0].id if len(self.people) == 1 else None

    @property
    def finished(self) -> range:
        """The numbers of the bouts that are over."""
        return range(1, self.bouts + self.settled)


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
        "away": Flag(),
        "leaving": Flag(),
    },
    required=("id", "name", "credits", "bought"),
)
_ROOM = Table(
    {
        "opener": _ID,
        "bots": Choice(LEVELS),
        "code": Words(may_be_empty=True),
        "clock": Whole(0, LONGEST_CLOCK),
        "coach": Flag(),
    },
    required=("opener",),
)
_GRUDGE = Table(
    {"thrower": _ID, "target": _ID, "why": Choice(("cheat", "beaten", "fleeced")), "thrown": Flag()},
    required=("thrower", "target", "why"),
)
_NIGHT = Table(
    {
        "name": Words(),
        "seed": Words(200),
        "game": Choice(GAMES),
        # A bout's seats and its dealer may all be leaving, each with a taker.
        "players": ListOf(_PLAYER, 2 * MOST_SEATS + 1, FEWEST_SEATS),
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
        "room": _ROOM,
        "left": ListOf(_PLAYER, MOST_LEFT),
        "grudge": _GRUDGE,
        "last_trouble": COUNT,
        "brawling": Flag(),
        "id": Words(64, may_be_empty=True),
    },
    required=("name", "seed", "game", "players", "dealer", "ante", "sitting", "settled"),
)


def night_from(table: object) -> Night:
    found = _NIGHT.read(table, "night")
    for key in ("players", "left"):
        found[key] = tuple(Player(**player) for player in found.get(key, ()))
    found["room"] = Room(**found["room"]) if "room" in found else None
    found["grudge"] = Grudge(**found["grudge"]) if "grudge" in found else None
    night = Night(**found)
    if (grudge := night.grudge) and not (
        night.settled and len({grudge.thrower, grudge.target} & {*night.sitting}) == 2
    ):
        raise Unfit("night: a grudge is between two of the ids in sitting, after their hand is settled.")
    if not FEWEST_SEATS <= len(night.seated) <= MOST_SEATS:
        raise Unfit(f"night: players must fill {FEWEST_SEATS} to {MOST_SEATS} seats.")
    ids = {player.id for player in night.players}
    everyone = [player.id for player in (*night.players, *night.left)]
    repeated = len(set(everyone)) < len(everyone) or len(set(night.sitting)) < len(night.sitting)
    if repeated or not ids.issuperset((night.dealer, *night.sitting)):
        raise Unfit("night: each player needs an id of their own, and dealer and sitting must name those ids.")
    return night


def night_table(night: Night) -> dict[str, Any]:
    table = _table(night, _NIGHT)
    table |= {key: table[key] and asdict(table[key]) for key in ("room", "grudge")}
    table |= {key: [_table(player, _PLAYER) for player in table[key]] for key in ("players", "left")}
    return {key: value for key, value in table.items() if value or key not in ("room", "left", "grudge")}


def _table(entry: Night | Player, kind: Table) -> dict[str, Any]:
    table = {key.name: getattr(entry, key.name) for key in fields(entry)}
    return table | {key: " ".join(map(str, table[key])) for key in table if isinstance(kind.keys[key], Numbers)}
