"""How a game describes itself. Shared code asks for one of these facts, and never which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.engine.bots import Bot
from sabacc_tui.engine.bout import FEWEST_SEATS, MOST_SEATS, Bout, Setup, Venue, View
from sabacc_tui.engine.coach import Coach
from sabacc_tui.engine.house_rules import HouseRules, Rules
from sabacc_tui.schema import BadFile


class Measure(Enum):
    """What `Bout.score` gives, and `simulate` averages."""

    ANTES = auto()
    WINS = auto()


class TallyKind(Enum):
    BOUTS = auto()
    TIMES = auto()
    BEST = auto()


class Tally(NamedTuple):
    """Something that is counted for each player. Games that use the same key are added up together."""

    key: str
    label: str
    counts: TallyKind = TallyKind.TIMES
    # The key of the tally that this is a share of.
    out_of: str = ""
    # Its heading on a server's leaderboard, if it is shown there.
    column: str = ""
    # Whether one bout can add more than 1 to it.
    repeats: bool = False


class Preset(NamedTuple):
    # The house rules that differ from the defaults.
    changes: Mapping[str, Any]
    pitch: str


class VenueChoice(NamedTuple):
    """A row of the New game form. The first option is the usual one."""

    label: str
    note: str
    options: Mapping[str, str]
    # How to make more options, for a player who can reach the files.
    own: str = ""


class VenueMenu(NamedTuple):
    choices: Mapping[str, VenueChoice]
    # From an option for each choice.
    build: Callable[[Mapping[str, Any]], Venue]
    # The player's own files that had to be left out.
    faults: Sequence[BadFile] = ()


class Venues(ABC):
    """The venues of a game that needs somewhere to be played. A record holds one whole, under the game's name."""

    @abstractmethod
    def usual(self) -> Venue: ...

    def for_trouble(self, rules: HouseRules, guarded: tuple[int, ...] = ()) -> Venue:
        """Where a grudge is fought out. The `guarded` seats bring a bodyguard."""
        return self.usual()

    def summary(self, venue: Any, rules: HouseRules) -> list[str]:
        """The rules in force at a venue, if they aren't the game's usual ones."""
        return []

    @abstractmethod
    def menu(self, config: Path) -> VenueMenu: ...

    @abstractmethod
    def read(self, table: object, file: Path | str) -> Venue: ...

    @abstractmethod
    def table(self, venue: Any) -> dict[str, Any]: ...


def lazy(package: str, name: str) -> Callable[[], Any]:
    """A function that imports `module:NAME` from a game's package, and returns it."""
    module, attribute = name.split(":")
    return lambda: getattr(import_module(f"{package}.{module}"), attribute)


def lazy_call(package: str, name: str) -> Callable[..., Any]:
    """A function that imports `module:name` from a game's package, and calls it."""
    load = lazy(package, name)
    return lambda *arguments, **keywords: load()(*arguments, **keywords)


@dataclass(frozen=True, kw_only=True)
class Game:
    # Its word in commands and files.
    name: str
    title: str
    # For a narrow column, if the first word of the title won't do.
    short_title: str = ""
    pitch: str
    # What one bout of it is called.
    bout: str = "hand"
    seats: range = range(FEWEST_SEATS, MOST_SEATS + 1)
    # How many it seats unless told, if not the player's usual number.
    usual_seats: int = 0
    # Advice on how many to seat.
    seats_note: str = ""

    dealer_names_ante: bool = False
    plays_for_sabacc_pot: bool = False
    # Whether a night can change to it and from it.
    mixes: bool = True
    # Whether a bout of it can leave a grudge, and whether it is how a grudge is fought out.
    stirs_trouble: bool = False
    settles_trouble: bool = False
    # What someone who takes up a grudge is in for.
    trouble_words: Callable[[HouseRules], str] = lambda rules: "a fight"

    measure: Measure = Measure.ANTES
    # How many bouts `simulate` plays unless told, and how many it hands to a core at a time.
    trial_bouts: int = 2000
    trial_block: int = 200

    rules: type[Rules] = Rules
    presets: Mapping[str, Preset] = field(default_factory=dict)
    # The rules in force, in a few short lines.
    summary: Callable[[HouseRules], list[str]] = lambda rules: [rules.stakes()]
    # The rules for a bout of a knockout at this ante, for a game whose stake is a rule and not the ante.
    in_knockout: Callable[[HouseRules, int], HouseRules] = lambda rules, ante: rules
    # What a seat then pays to play: its name, and how much.
    knockout_stake: Callable[[int], tuple[str, int]] = lambda ante: ("ante", ante)
    # What each seat pays into the Sabacc pot with every ante.
    sabacc_ante: Callable[[HouseRules], int] = lambda rules: 0
    tallies: Sequence[Tally]

    # Each of these is `lazy` or a `lazy_call`, so that starting one game never loads the others.
    begin: Callable[[Setup], Bout[View]]
    bots: Callable[[], Mapping[str, Bot]]
    coach: Callable[[], Coach]
    # For a career's tricks: a hand at a glance, the cards of a game that has some, and whether a move draws just one.
    appraise: Callable[[Any], Appraisal] | None = None
    deck: Callable[[], Sequence[Any]] | None = None
    draws_singly: bool = False
    # A `GameUI`, which lies too high to be named here.
    ui: Callable[[], object]
    # For `sabacc deck`: a `Kit`, which does too.
    print_kit: Callable[[HouseRules], object] | None = None
    # A `GameLines`, which also lies too high. Without one, line mode offers its moves in a record's words.
    lines: Callable[[], object] = lambda: None
    venues: Callable[[], Venues] | None = None
    # For a game that can be played in a forum thread: each opens its threads, in an app and in lines.
    show_forum: Callable[[Any], None] | None = None
    forum_in_lines: Callable[[Any], Awaitable[None]] | None = None

    @property
    def short(self) -> str:
        return self.short_title or self.title.split()[0]

    def summary_at(self, rules: HouseRules, venue: Venue | None) -> list[str]:
        own = self.venues().summary(venue, rules) if self.venues and venue else []
        return own or self.summary(rules)

    def usual_venue(self) -> Venue | None:
        return self.venues().usual() if self.venues else None

    def seats_for(self, wanted: int) -> int:
        """The nearest number of seats that it can be played with."""
        return min(max(wanted, self.seats[0]), self.seats[-1])
