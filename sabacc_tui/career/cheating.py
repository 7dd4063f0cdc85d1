"""Who has cheated in a visit, and the moves and news that come of it. Field names are keys in files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sabacc_tui.career.charm import Payment
from sabacc_tui.career.tricks import Trick
from sabacc_tui.engine.appraisal import Appraisal
from sabacc_tui.engine.bout import Event
from sabacc_tui.engine.credits import Count
from sabacc_tui.engine.steps import Move
from sabacc_tui.engine.voice import Voice
from sabacc_tui.text import listed


@dataclass(frozen=True, slots=True)
class ThisHand:
    # Tells it from the visit's other hands, each round of Kessel being one.
    id: str = ""
    over: bool = False
    # The players who have moved. Until then their luck is only the deal, which no card trick touches.
    moved: tuple[str, ...] = ()
    # The player's tricks that have been used, and whether a Second deal waits for their next card or die.
    used: tuple[str, ...] = ()
    armed: bool = False
    # How many steps there had been when its fan was last opened.
    fanned: Count = 0
    # The cards that a Marked deck keeps for them.
    marked: tuple[str, ...] = ()
    # The seat that a Mirror showed, and how many steps there had been by then.
    mirrored: tuple[Count, Count] | None = None
    # For the luck that is due: the ways in which it will fall unless a trick changes them, and the tricks declined.
    ways: tuple[Count, ...] = ()
    declined: tuple[str, ...] = ()
    # Whether the champion has cheated, and what they were seen to do.
    champion_cheated: bool = False
    gestures: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Cheating:
    suspicion: Count = 0
    # How often the player has rolled against it, been caught, and talked their way out.
    rolls: Count = 0
    caught: Count = 0
    excused: Count = 0
    # The tricks that are lost for the visit, and the cards that have left the sleeve.
    lost: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    # What is settled once the hand is: each side's fines, in antes, and whether a drink flies.
    owes: Count = 0
    owed: Count = 0
    drink: bool = False
    # The credits that have changed hands in fines, each way.
    fines_paid: Count = 0
    fines_received: Count = 0
    champions_uses: Count = 0
    accused: bool = False
    exposed: bool = False
    caught_by_tell: bool = False
    won_last_hand: bool = False
    # All that the house has paid for charms at this table.
    house_paid: Count = 0
    # How many hints have been given, and for which position the last was.
    hints: Count = 0
    hinted: str = ""
    hand: ThisHand = field(default_factory=ThisHand)


class VisitMove(Move):
    """A move that only a career has."""


@dataclass(frozen=True, slots=True)
class UseTrick(VisitMove):
    """A Second deal waits for the next card or die, and using it again before then calls it off."""

    trick: str


@dataclass(frozen=True, slots=True)
class TakeOption(VisitMove):
    place: int


class Accuse(VisitMove): ...


class AskCoach(VisitMove): ...


@dataclass(frozen=True, slots=True)
class LuckOption:
    """One way for the luck that is due to fall."""

    label: str
    # None for a card that is still face down.
    appraisal: Appraisal | None = None
    card: Any = None
    # Each die's face and sides, and the place of the one that the trick has changed.
    dice: Sequence[tuple[int, int]] = ()
    changed: int | None = None
    # Whether taking it is the use of a trick, and so a roll against suspicion.
    risky: bool = False


@dataclass(frozen=True, slots=True)
class Offer:
    """A trick's question. If it can be declined, the first option does that."""

    trick: Trick
    question: str
    options: Sequence[LuckOption]


@dataclass(frozen=True, slots=True)
class VisitNews(Event):
    """Something that happened above the bout. It is in no record, and only the player sees it."""


@dataclass(frozen=True, slots=True)
class Risked(VisitNews):
    """The d100 has been rolled against suspicion."""

    trick: Trick
    roll: int
    suspicion: int
    caught: bool
    # Whether an alibi has saved the player, and the fine in credits if not.
    excused: bool = False
    fine: int = 0

    def tell(self, voice: Voice) -> str:
        name = self.trick.name
        rolled = f" You rolled {self.roll}, and needed over {self.suspicion}." if self.suspicion else ""
        if self.excused:
            return f"Your {name} is seen, but you talk your way out of it.{rolled}"
        if not self.caught:
            return f"Nobody sees your {name}.{rolled}"
        why = rolled if self.roll <= self.suspicion else " That card had already left the deck."
        pay = f"pay {self.fine:,} after the hand, and " if self.fine else ""
        return f"Caught! You {pay}lose your {name} for this visit.{why}"


@dataclass(frozen=True, slots=True)
class Peeked(VisitNews):
    """A Marked deck or a Mirror has shown something."""

    trick: Trick
    words: str
    cards: Sequence[Any]

    def tell(self, voice: Voice) -> str:
        return f"{self.trick.name}: {self.words}"


@dataclass(frozen=True, slots=True)
class Fidgeted(VisitNews):
    """The champion has made a gesture. It stays in sight for the hand, so the log doesn't repeat it."""


@dataclass(frozen=True, slots=True)
class Fined(VisitNews):
    rival: str
    # What the player gains, which is less than 0 if they pay, and whether it was all that the payer had.
    credits: int
    ruinous: bool

    def tell(self, voice: Voice) -> str:
        if self.ruinous:
            whose = f"{self.rival}'s" if self.credits > 0 else "your"
            return f"The fine takes {whose} last {abs(self.credits):,}."
        who = f"{self.rival} pays you" if self.credits > 0 else f"You pay {self.rival}"
        return f"{who} a fine of {abs(self.credits):,}."


@dataclass(frozen=True, slots=True)
class Accused(VisitNews):
    champion: str
    rightly: bool
    fine: int
    # What the champion says to it.
    reply: str

    def tell(self, voice: Voice) -> str:
        if self.rightly:
            owed = f", and are owed {self.fine:,}" if self.fine else ""
            return f"You put a stop to {self.champion}'s cheating{owed}. “{self.reply}”"
        cost = f"you owe {self.fine:,}" if self.fine else "all eyes are on you"
        return f"{self.champion} has played this hand straight, and now {cost}. “{self.reply}”"


@dataclass(frozen=True, slots=True)
class CharmsPaid(VisitNews):
    payments: Sequence[Payment]

    def tell(self, voice: Voice) -> str:
        names = listed(dict.fromkeys(payment.charm.name for payment in self.payments))
        return f"The house pays you {self.payments[-1].total:,}, for {names}."
