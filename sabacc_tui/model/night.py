"""What a night remembers from bout to bout. Its size doesn't grow with the hands. Field names are keys in saves."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Annotated, Literal

from msgspec import Meta

from sabacc_tui.catalog import GAMES
from sabacc_tui.engine.bots import DEFAULT_LEVEL, LEVELS
from sabacc_tui.engine.bout import FEWEST_SEATS, MOST_SEATS, Venue
from sabacc_tui.engine.credits import CHIP, MOST_STORED, Count, Credits
from sabacc_tui.engine.game import Game
from sabacc_tui.engine.house_rules import HouseRules
from sabacc_tui.model.tallies import Tallies
from sabacc_tui.text import counted, listed

TREND_POINTS = 32
# Of those who have left a table, it remembers the latest so many, and every person who has played. Past so many
# people it seats no newcomer.
LATEST_LEFT, MOST_REMEMBERED = 24, 200
DAY = 86_400
# A table with a longer turn clock than a live one may have is a slow table.
LONGEST_LIVE_CLOCK, LONGEST_CLOCK = 600, 7 * DAY
LONGEST_NIGHT = 10_000
# In a knockout the ante doubles after so many hands.
HANDS_AN_ANTE = 6

GrudgeReason = Literal["cheat", "beaten", "fleeced"]


def clock_words(seconds: int) -> str:
    if not seconds:
        return "Off"
    return counted(seconds, "second") if seconds % DAY else counted(seconds // DAY, "day")


class Phase(Enum):
    # A shared table before its first deal.
    GATHERING = auto()
    PLAYING = auto()
    # A bout is settled, and trouble waits for an answer.
    GRUDGE = auto()
    BETWEEN = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Player:
    """A seat's line in the ledger. All of it is public."""

    id: str
    name: str
    credits: Credits
    # All that they have bought in for.
    bought: Credits
    # A level, or "" for a person.
    bot: str = ""
    # The hands after which they bought in. A bot does so only on arriving late.
    rebuys: tuple[Count, ...] = ()
    trend: tuple[Count, ...] = ()
    last: str = ""
    tally: Tallies = field(default_factory=dict)
    # At a shared table: sitting out until they return, and giving up the seat when this bout is over.
    away: bool = False
    leaving: bool = False
    # In a knockout, once they are out or it is over.
    place: Annotated[int, Meta(ge=0, le=MOST_SEATS)] = 0
    # What a person had as they walked out of a knockout, leaving a bot to play on in their name.
    left_with: Credits | None = None
    # Whether a bodyguard joins their brawls.
    guarded: bool = False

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

    @property
    def standing(self) -> tuple[int, int]:
        """A key that sorts players, the best first."""
        return self.place, -self.net


@dataclass(frozen=True, slots=True)
class TableOptions:
    """What the opener of a shared table has chosen. Its `code` is what an invitation to it carries."""

    opener: str
    # The level of a new bot that fills a seat.
    bots: str = DEFAULT_LEVEL
    code: str = ""
    # Seconds for a move, or 0 for no clock.
    clock: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 45
    coach: bool = True
    # Whether it is in the lobby although it has a code.
    listed: bool = False
    # In a night that is kept for a rematch, the people who were removed from its table.
    removed: tuple[str, ...] = ()

    @property
    def private(self) -> bool:
        return bool(self.code) and not self.listed

    @property
    def slow(self) -> bool:
        return self.clock > LONGEST_LIVE_CLOCK


@dataclass(frozen=True, slots=True)
class Grudge:
    """Trouble that waits for an answer: first from the thrower, and once the drink is `thrown`, from the target."""

    thrower: str
    target: str
    why: GrudgeReason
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
    # The secret that all its luck comes from.
    seed: str
    game: str
    players: tuple[Player, ...]
    dealer: str
    ante: Annotated[int, Meta(ge=CHIP, lt=MOST_STORED, multiple_of=CHIP)]
    sabacc_pot: Credits = 0
    # The ids of the bout's seats.
    sitting: tuple[str, ...] = ()
    # Bouts begun, and bouts finished other than trouble's brawls.
    bouts: Count = 0
    hands: Count = 0
    settled: bool = True
    ended: bool = False
    # The Sabacc pot's latest sizes, and the hands since it was empty.
    pot_trend: tuple[Count, ...] = ()
    unclaimed: Count = 0
    notes: tuple[Note, ...] = ()
    # Only a shared table has one.
    room: TableOptions | None = None
    # Those who have given up a seat, who get their credits back with it.
    left: tuple[Player, ...] = ()
    grudge: Grudge | None = None
    # The hand that the latest grudge came from, and whether the bout on the table is a brawl that broke out.
    last_trouble: Count = 0
    brawling: bool = False
    # What statistics know it by, whatever its name or file. Unlike the seed it is no secret.
    id: str = ""
    # The hand after which it ends, if there is one.
    length: Annotated[int, Meta(ge=0, le=LONGEST_NIGHT)] = 0
    knockout: bool = False
    # The people who began a knockout, whether or not they have stayed.
    entrants: tuple[str, ...] = ()
    # Those of them who have made no move of their own at a shared table, and so aren't rated.
    yet_to_move: tuple[str, ...] = ()
    # Whether another patron takes the seat of a bot that goes broke.
    newcomers: bool = False
    # A bit for each line of talk that was used before this bout. A save has it in hexadecimal.
    said: int = 0
    # The most antes that a seat is dealt in with, or 0 for all that it has.
    cap: Count = 0

    def fault(self) -> str | None:
        """Why a night that was read from a file can't be played."""
        ids = [player.id for player in (*self.players, *self.left)]
        repeated = len(set(ids)) < len(ids) or len(set(self.sitting)) < len(self.sitting)
        levels = {player.bot for player in (*self.players, *self.left) if player.bot}
        if self.game not in GAMES:
            return f"game must be {listed(GAMES, 'or')}."
        if not levels <= LEVELS.keys() or (self.room and self.room.bots not in LEVELS):
            return f"a bot's level must be {listed(LEVELS, 'or')}."
        if self.grudge and not (self.settled and len({self.grudge.thrower, self.grudge.target} & {*self.sitting}) == 2):
            return "a grudge is between two of the ids in sitting, after their hand is settled."
        if not FEWEST_SEATS <= len(self.seated) <= MOST_SEATS:
            return f"players must fill {FEWEST_SEATS} to {MOST_SEATS} seats."
        if repeated or not {self.dealer, *self.sitting, *self.entrants} <= {player.id for player in self.players}:
            return "each player needs an id of their own, and dealer, sitting and entrants must name those ids."
        return None

    def player(self, player_id: str) -> Player:
        return next(player for player in self.players if player.id == player_id)

    def player_at(self, seat: int) -> Player:
        return self.player(self.sitting[seat - 1])

    def held_back(self, player: Player) -> int:
        """The credits that the cap keeps out of the bout that is to come, or is under way."""
        return max(player.credits - self.cap * self.ante, 0) if self.cap and not self.brawling else 0

    def seat_of(self, player_id: str | None) -> int | None:
        return self.sitting.index(player_id) + 1 if player_id in self.sitting else None

    @property
    def phase(self) -> Phase:
        if self.ended:
            return Phase.OVER
        if not self.settled:
            return Phase.PLAYING
        if self.grudge:
            return Phase.GRUDGE
        return Phase.BETWEEN if self.bouts else Phase.GATHERING

    @property
    def awaits_deal(self) -> bool:
        return self.phase in (Phase.GATHERING, Phase.BETWEEN)

    @property
    def dealt_in(self) -> list[Player]:
        """Who the next bout is for. Nobody dodges a knockout's antes by sitting out."""
        return [player for player in self.seated if self.knockout or not player.away]

    @property
    def can_deal(self) -> bool:
        return sum(bool(player.credits) for player in self.dealt_in) >= FEWEST_SEATS

    @property
    def bot_level(self) -> str:
        """The level of a bot that takes a person's seat."""
        return self.room.bots if self.room else DEFAULT_LEVEL

    @property
    def allows_coach(self) -> bool:
        """Whether the coach may advise while two or more people have seats."""
        return not self.room or (self.room.coach and not self.knockout)

    def rules_for(self, game: Game, rules: HouseRules) -> HouseRules:
        """The house rules as they apply to the next bout of a game."""
        return game.in_knockout(rules, self.ante) if self.knockout else rules

    def summary(self, game: Game, rules: HouseRules, venue: Venue | None = None) -> list[str]:
        """The summary of a game's rules at this night's stakes, which may have risen."""
        return game.summary_at(self.rules_for(game, replace(rules, starting_ante=self.ante)), venue)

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
