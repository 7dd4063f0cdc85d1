"""What a night remembers from bout to bout. Its size doesn't grow with the hands. Field names are keys in saves."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sabacc_tui.engine.bots import DEFAULT_LEVEL
from sabacc_tui.model.tallies import Tallies

TREND_POINTS = 32
# Of those who have left a table, it remembers the latest so many, and every person who has played. Past so many
# people it seats no newcomer.
LATEST_LEFT, MOST_REMEMBERED = 24, 200
LONGEST_CLOCK = 600
LONGEST_NIGHT = 10_000
# In a knockout the ante doubles after so many hands.
HANDS_AN_ANTE = 6


@dataclass(frozen=True, slots=True)
class Player:
    """A seat's line in the ledger. All of it is public."""

    id: str
    name: str
    credits: int
    bought: int
    bot: str = ""
    # The hands after which they bought in. A bot does so only on arriving late.
    rebuys: tuple[int, ...] = ()
    trend: tuple[int, ...] = ()
    last: str = ""
    tally: Tallies = field(default_factory=dict)
    # At a shared table: sitting out until they return, and giving up the seat when this bout is over.
    away: bool = False
    leaving: bool = False
    # In a knockout, once they are out or it is over.
    place: int = 0
    # What a person had as they walked out of a knockout, leaving a bot to play on in their name.
    left_with: int | None = None

    @property
    def net(self) -> int:
        return self.credits - self.bought

    @property
    def own_net(self) -> int:
        """The net that they made themselves."""
        return self.net if self.left_with is None else self.left_with - self.bought

    @property
    def here(self) -> bool:
        return not (self.away or self.leaving)

    def is_dealt_in(self, knockout: bool) -> bool:
        """Nobody dodges a knockout's antes by sitting out."""
        return self.here or (knockout and not self.leaving)

    @property
    def standing(self) -> tuple[int, int]:
        """The lower the better."""
        return self.place, -self.net


@dataclass(frozen=True, slots=True)
class TableOptions:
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
class Note:
    """The house's words, and by id how they are put `to` each person whom they concern."""

    words: str
    to: Mapping[str, str] = field(default_factory=dict)

    def told_to(self, player: Player | None) -> str:
        return self.to.get(player.id, self.words) if player else self.words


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
    notes: tuple[Note, ...] = ()
    room: TableOptions | None = None
    # Those who have given up a seat, who get their credits back with it.
    left: tuple[Player, ...] = ()
    grudge: Grudge | None = None
    # The hand that the latest grudge came from, and whether the bout on the table is a brawl that broke out.
    last_trouble: int = 0
    brawling: bool = False
    # What statistics know it by, whatever its name or file. Unlike the seed it is no secret.
    id: str = ""
    # The hand after which it ends, if there is one.
    length: int = 0
    knockout: bool = False
    # The people who began a knockout, whether or not they have stayed.
    entrants: tuple[str, ...] = ()
    # Those of them who have made no move of their own at a shared table, and so aren't rated.
    yet_to_move: tuple[str, ...] = ()
    # Whether another patron takes the seat of a bot that goes broke.
    newcomers: bool = False
    # A bit for each line of talk that was used before this bout.
    said: int = 0

    def player(self, player_id: str) -> Player:
        return next(player for player in self.players if player.id == player_id)

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.players if not player.leaving]

    @property
    def people(self) -> list[Player]:
        return [player for player in self.seated if not player.bot]

    @property
    def people_ever(self) -> list[Player]:
        """Every person in the ledger, whether or not they have stayed."""
        return [one for one in (*self.players, *self.left) if not one.bot or one.left_with is not None]

    @property
    def rated(self) -> bool:
        """Whether it is a knockout on a server with a clock, without which whoever stalls would win."""
        return bool(self.knockout and self.room and self.room.clock)

    @property
    def sole_person(self) -> str | None:
        """Whose night it is, unless it is shared."""
        return self.people[0].id if len(self.people) == 1 else None

    @property
    def finished(self) -> range:
        """The numbers of the bouts that are over."""
        return range(1, self.bouts + self.settled)
