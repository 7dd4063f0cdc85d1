"""A run, as it is stored. Field names are keys in files."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta

from sabacc_tui.career.content import Content, Ware
from sabacc_tui.career.tricks import MAGNET, SECOND_DEAL
from sabacc_tui.engine.credits import Count, Credits, Net

BANKROLL = 180
# The markers that lead to the championship, and the visits in which to win those and it.
LEGS, VISITS = 5, 9
SLOTS = 5


class Heat(NamedTuple):
    """What a level of heat adds to those below it."""

    words: str
    markup: int = 0
    cheating: int = 0
    visits: int = 0
    champion_antes: int = 0


HEATS = (
    Heat("The fence takes half as much again.", markup=50),
    Heat("Champions cheat more often.", cheating=30),
    Heat("Champions start a duel with 18 more antes.", champion_antes=18),
    Heat("You have one visit fewer.", visits=-1),
)


class Character(NamedTuple):
    name: str
    about: str
    # The trophies that it takes to play as them.
    trophies: int = 0
    trick: str = ""
    slots: int = SLOTS
    least_suspicion: int = 0


CHARACTERS = {
    "drifter": Character("The Drifter", "No past, no tricks, and nothing to hide."),
    "mechanic": Character("The Mechanic", "Starts with the Magnet, and has only three slots.", 3, MAGNET.key, slots=3),
    "dealer": Character(
        "The Dealer", "Starts with Second deal, but suspicion stays at 15 or more.", 8, SECOND_DEAL.key, SLOTS, 15
    ),
}


class Novelty(NamedTuple):
    """The leg of a first run at which each thing comes in."""

    tricks: int = 1
    route: int = 1
    cheating_champions: int = 2
    twists: int = 3


NOVELTY = Novelty()


class End(StrEnum):
    WON = "won"
    BEATEN = "beaten"
    SHORT = "short"
    LATE = "late"
    BROKE = "broke"
    DEBT = "debt"
    RETIRED = "retired"


@dataclass(frozen=True, slots=True)
class Stop:
    """A finished visit, with every credit that it moved."""

    cantina: str
    name: str
    # What the player took to the open table, and what they left it with.
    bought: Credits
    credits: Credits
    # Only earlier releases had the champion at that table, and a place in it.
    champion_credits: Credits = 0
    place: Count = 1
    played_out: bool = False
    # Whether they beat the champion.
    ahead: bool = False
    marker: bool = False
    purse: Credits = 0
    goals: tuple[str, ...] = ()
    paid: Credits = 0
    # The patrons whom they beat in a brawl, and those who beat them.
    beat: tuple[str, ...] = ()
    beaten_by: tuple[str, ...] = ()
    furniture: Credits = 0
    repaid: Credits = 0
    best_pot: Count = 0
    bankroll: Credits = 0
    interest: Credits = 0
    duel_hands: Count = 0
    # How often the player used a trick and was caught, how often the champion used theirs, and whether that came out.
    tricks: Count = 0
    caught: Count = 0
    cheated: Count = 0
    exposed: bool = False
    # At both tables. Those at the open table are already counted in `credits`.
    fines_paid: Count = 0
    fines_received: Count = 0

    @property
    def net(self) -> int:
        return self.credits - self.bought + self.purse + self.paid + self.interest - self.furniture


@dataclass(frozen=True, slots=True)
class Dealing:
    """Credits that changed hands between visits, with the fence or the loan shark."""

    # How many stops came before it.
    after: Count
    words: str
    credits: Net


@dataclass(frozen=True, slots=True)
class Run:
    seed: str
    # During a visit, this is without the buy-in.
    bankroll: Credits = BANKROLL
    stops: tuple[Stop, ...] = ()
    # What the loan shark lent, what is still owed, and after how many stops.
    borrowed: Credits = 0
    debt: Credits = 0
    due: Count = 0
    end: End | None = None
    dealings: tuple[Dealing, ...] = ()
    visits: Count = VISITS
    heat: Annotated[int, Meta(ge=0, le=len(HEATS))] = 0
    character: str = "drifter"
    # The date of a daily run.
    daily: str = ""
    # Whether it is the player's first, which brings things in one at a time.
    first: bool = False
    # The trophies that the player had as it began, which decide what the fence has.
    trophies: Count = 0
    # The player's tricks and charms, what the fence has left, and a beaten champion's trick among that.
    slots: tuple[str, ...] = ()
    stock: tuple[str, ...] = ()
    gift: str = ""
    rerolls: Count = 0
    # The champions whose tells the player knows.
    tells: tuple[str, ...] = ()
    hints: Count = 0
    # A run from before duels could go back to a cheap table. Now it may sit at any with as little as that took.
    least_stack: Credits = 0

    @property
    def begun(self) -> bool:
        return bool(self.stops or self.dealings or self.borrowed)

    @property
    def markers(self) -> list[str]:
        return [stop.cantina for stop in self.stops if stop.marker]

    @property
    def leg(self) -> int:
        """From 0. At `LEGS`, the championship is next."""
        return min(len(self.markers), LEGS)

    @property
    def visits_left(self) -> int:
        return max(self.visits - len(self.stops), 0)

    @property
    def spare_visits(self) -> int:
        """How many more duels can be lost."""
        return self.visits_left - (LEGS + 1 - self.leg)

    @property
    def heats(self) -> tuple[Heat, ...]:
        return HEATS[: self.heat]

    @property
    def as_played_by(self) -> Character:
        return CHARACTERS[self.character]

    @property
    def starred(self) -> bool:
        return self.end is End.WON and not self.hints

    def has_reached(self, novelty: int) -> bool:
        return not self.first or self.leg >= novelty

    def owned(self, content: Content) -> list[Ware]:
        wares = content.wares
        return [wares[key] for key in self.slots if key in wares]

    def stops_at(self, cantina: str) -> list[Stop]:
        return [stop for stop in self.stops if stop.cantina == cantina]

    def goals_met(self, cantina: str) -> list[str]:
        return [goal for stop in self.stops_at(cantina) for goal in stop.goals]

    def licking_wounds(self, cantina: str) -> tuple[str, ...]:
        """Who lost a brawl to the player on their last visit there."""
        return next((stop.beat for stop in reversed(self.stops_at(cantina))), ())

    def dealt_with(self, words: str, credits: int) -> "Run":
        dealing = Dealing(len(self.stops), words, credits)
        return replace(self, bankroll=self.bankroll + credits, dealings=(*self.dealings, dealing))


def new_run(seed: str, heat: int = 0, character: str = "drifter") -> Run:
    trick, visits = CHARACTERS[character].trick, VISITS + sum(level.visits for level in HEATS[:heat])
    return Run(seed, visits=visits, heat=heat, character=character, slots=(trick,) if trick else ())
