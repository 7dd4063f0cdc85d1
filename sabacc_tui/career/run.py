"""A run: what is open, what a visit comes to, the loan shark and the end. Field names are keys in files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from sabacc_tui.cardkit.tallies import BEST_POT
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.engine.credits import Count, Credits, in_chips
from sabacc_tui.text import counted

BANKROLL = 180
# Visits before the championship, beyond one for each marker.
SPARE_VISITS = 4
LOAN_VISITS = 3
INTEREST = 0.5
# What a lost brawl costs, as a share of the buy-in.
FURNITURE = 0.2

# The cantinas in order. The last is the championship.
Road = Sequence[Cantina]


class End(StrEnum):
    WON = "won"
    BEATEN = "beaten"
    SHORT = "short"
    LATE = "late"
    BROKE = "broke"
    DEBT = "debt"
    RETIRED = "retired"


# The ends of a run that has no table left.
STUCK = (End.SHORT, End.LATE, End.BROKE)


@dataclass(frozen=True, slots=True)
class VisitOutcome:
    """How the player left a table."""

    bought: int
    credits: int
    champion_credits: int = 0
    place: int = 1
    # Whether they stayed to the end, and whether they then stood above the champion.
    played_out: bool = False
    ahead: bool = False
    counts: Mapping[str, int] = field(default_factory=dict)
    # The patrons whom they beat in a brawl, and those who beat them.
    beat: tuple[str, ...] = ()
    beaten_by: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Stop:
    """A finished visit, with every credit that it moved."""

    cantina: str
    name: str
    bought: Credits
    credits: Credits
    champion_credits: Credits = 0
    place: Count = 1
    played_out: bool = False
    ahead: bool = False
    marker: bool = False
    purse: Credits = 0
    goals: tuple[str, ...] = ()
    paid: Credits = 0
    beat: tuple[str, ...] = ()
    beaten_by: tuple[str, ...] = ()
    furniture: Credits = 0
    repaid: Credits = 0
    best_pot: Count = 0
    bankroll: Credits = 0

    @property
    def net(self) -> int:
        return self.credits - self.bought + self.purse + self.paid - self.furniture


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

    @property
    def begun(self) -> bool:
        return bool(self.stops or self.borrowed)

    @property
    def markers(self) -> list[str]:
        return [stop.cantina for stop in self.stops if stop.marker]

    def goals_met(self, cantina: Cantina) -> list[str]:
        return [goal for stop in self.stops if stop.cantina == cantina.key for goal in stop.goals]

    def licking_wounds(self, cantina: Cantina) -> tuple[str, ...]:
        """Who lost a brawl to the player on their last visit there."""
        return next((stop.beat for stop in reversed(self.stops) if stop.cantina == cantina.key), ())


def visits_allowed(road: Road) -> int:
    return len(road) - 1 + SPARE_VISITS


def visits_left(run: Run, road: Road) -> int:
    return max(visits_allowed(road) - len(run.stops), 0)


def furthest(run: Run, road: Road) -> int:
    """The place on the road of the last cantina that is open."""
    opened = (place + 1 for place, cantina in enumerate(road) if cantina.key in run.markers)
    return min(max(opened, default=0), len(road) - 1)


def markers_needed(run: Run, road: Road) -> int:
    return len(road) - 1 - furthest(run, road)


def refusal(run: Run, road: Road, cantina: Cantina) -> str | None:
    """Why the player can't sit down there."""
    place, final = road.index(cantina), cantina == road[-1]
    if run.end:
        return "This run is over."
    if place > furthest(run, road):
        before = road[place - 1]
        return f"Win {before.champion.name}'s marker first, at {before.name}."
    if not (final or visits_left(run, road)):
        return "No visits are left. The championship is starting."
    if run.bankroll < cantina.buy_in:
        return f"The buy-in is {cantina.buy_in:,}, and you have {run.bankroll:,}."
    if final and run.bankroll - run.debt < cantina.buy_in:
        return f"The loan shark waits at the door for {run.debt:,}, which leaves too little."
    return None


def open_to(run: Run, road: Road) -> list[Cantina]:
    return [cantina for cantina in road if not refusal(run, road, cantina)]


def loan_offered(run: Run, road: Road) -> int:
    """The loan, or 0. A player who can afford no table is offered, once, the buy-in of the best they may visit."""
    if run.end or run.borrowed or open_to(run, road) or not visits_left(run, road):
        return 0
    return road[min(furthest(run, road), len(road) - 2)].buy_in


def owed_for(loan: int) -> int:
    return in_chips(loan * (1 + INTEREST))


def borrow(run: Run, road: Road) -> Run:
    loan, due = loan_offered(run, road), len(run.stops) + min(LOAN_VISITS, visits_left(run, road))
    return replace(run, bankroll=run.bankroll + loan, borrowed=loan, debt=owed_for(loan), due=due) if loan else run


def debt_words(run: Run) -> str:
    return f"You owe {run.debt:,} after {counted(run.due - len(run.stops), 'more visit')}." if run.debt else ""


def buy_in(run: Run, road: Road, cantina: Cantina) -> tuple[Run, int]:
    """The run without the player's stack, and that stack."""
    if cantina == road[-1]:
        run = replace(run, bankroll=run.bankroll - run.debt, debt=0)
    stack = cantina.stack_for(run.bankroll)
    return replace(run, bankroll=run.bankroll - stack), stack


def furniture_at(cantina: Cantina) -> int:
    return in_chips(cantina.buy_in * FURNITURE)


def settle(run: Run, road: Road, cantina: Cantina, outcome: VisitOutcome) -> Run:
    final = cantina == road[-1]
    beat_them = outcome.ahead and (outcome.place == 1 or not final)
    marker = beat_them and cantina.key not in run.markers
    goals = [goal for goal in cantina.goals if goal.is_met(outcome.counts, outcome.played_out)]
    goals = [goal for goal in goals if goal.trophy not in run.goals_met(cantina)]
    purse, paid = cantina.purse if marker else 0, sum(goal.pays for goal in goals)
    bankroll = run.bankroll + outcome.credits + purse + paid
    furniture = min(len(outcome.beaten_by) * furniture_at(cantina), bankroll)
    bankroll -= furniture
    due = run.debt > 0 and len(run.stops) + 1 >= run.due
    repaid = min(run.debt, bankroll) if due else 0
    stop = Stop(
        cantina=cantina.key,
        name=cantina.name,
        bought=outcome.bought,
        credits=outcome.credits,
        champion_credits=outcome.champion_credits,
        place=outcome.place,
        played_out=outcome.played_out,
        ahead=beat_them,
        marker=marker,
        purse=purse,
        goals=tuple(goal.trophy for goal in goals),
        paid=paid,
        beat=outcome.beat,
        beaten_by=outcome.beaten_by,
        furniture=furniture,
        repaid=repaid,
        best_pot=outcome.counts.get(BEST_POT.key, 0),
        bankroll=bankroll - repaid,
    )
    run = replace(run, bankroll=stop.bankroll, stops=(*run.stops, stop), debt=run.debt - repaid)
    if final:
        return replace(run, end=End.WON if beat_them else End.BEATEN)
    return replace(run, end=End.DEBT) if due and run.debt else ended_if_stuck(run, road)


def is_stuck(run: Run, road: Road) -> bool:
    return not (run.end or open_to(run, road) or loan_offered(run, road))


def ended_if_stuck(run: Run, road: Road) -> Run:
    if not is_stuck(run, road):
        return run
    if visits_left(run, road):
        return replace(run, end=End.BROKE)
    return replace(run, end=End.LATE if markers_needed(run, road) else End.SHORT)
