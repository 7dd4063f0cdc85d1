"""How a run goes on: who may sit down, the loan shark, what a visit comes to, and the end."""

from dataclasses import replace

from sabacc_tui.cardkit.tallies import BEST_POT
from sabacc_tui.career import fence
from sabacc_tui.career.cantina import Cantina
from sabacc_tui.career.content import Content
from sabacc_tui.career.route import offers
from sabacc_tui.career.run import End, Run, Stop
from sabacc_tui.career.visit import PLAYER, Visit
from sabacc_tui.engine.credits import in_chips
from sabacc_tui.text import counted

LOAN_VISITS = 3
INTEREST = 0.5
# What a lost brawl costs, as a share of the buy-in.
FURNITURE = 0.2


def is_final(content: Content, cantina: Cantina) -> bool:
    return cantina.key == content.final.key


def _least_stack(run: Run, cantina: Cantina) -> int:
    return min(cantina.buy_in, run.least_stack or cantina.buy_in)


def needed_for(run: Run, content: Content, cantina: Cantina) -> int:
    """The least bankroll that can sit down there. The loan shark collects at the championship's door."""
    return _least_stack(run, cantina) + (run.debt if is_final(content, cantina) else 0)


def refusal(run: Run, content: Content, cantina: Cantina) -> str | None:
    """Why the player can't sit down there."""
    if run.end:
        return "This run is over."
    if cantina not in offers(run, content):
        return "That cantina isn't on this leg of the route."
    if run.bankroll < _least_stack(run, cantina):
        return f"The buy-in is {cantina.buy_in:,}, and you have {run.bankroll:,}."
    if run.bankroll < needed_for(run, content, cantina):
        return f"The loan shark waits at the door for {run.debt:,}, which leaves too little."
    return None


def shortfall(run: Run, content: Content) -> int:
    """What the player lacks to sit at any table."""
    return max(min(needed_for(run, content, cantina) for cantina in offers(run, content)) - run.bankroll, 0)


def loan_offered(run: Run, content: Content) -> int:
    """The loan, or 0. A player who can afford no table before the championship is offered, once, the lower buy-in."""
    tables = offers(run, content)
    if run.end or run.borrowed or not shortfall(run, content) or is_final(content, tables[0]):
        return 0
    return min(cantina.buy_in for cantina in tables)


def owed_for(loan: int) -> int:
    return in_chips(loan * (1 + INTEREST))


def borrow(run: Run, content: Content) -> Run:
    if not (loan := loan_offered(run, content)):
        return run
    due = len(run.stops) + min(LOAN_VISITS, run.visits_left)
    return replace(run.dealt_with("Borrowed from the loan shark", loan), borrowed=loan, debt=owed_for(loan), due=due)


def debt_words(run: Run) -> str:
    return f"You owe {run.debt:,} after {counted(run.due - len(run.stops), 'more visit')}." if run.debt else ""


def buy_in(run: Run, content: Content, cantina: Cantina) -> tuple[Run, int]:
    """The run without the player's stack, and that stack."""
    if is_final(content, cantina) and run.debt:
        run = replace(run.dealt_with("The loan shark, at the door", -run.debt), debt=0)
    stack = cantina.stack_for(run.bankroll)
    if run.least_stack:
        stack = min(stack, max(run.bankroll, run.least_stack))
    return replace(run, bankroll=run.bankroll - stack), stack


def furniture_at(cantina: Cantina) -> int:
    return in_chips(cantina.buy_in * FURNITURE)


def _stop(run: Run, content: Content, cantina: Cantina, visit: Visit) -> Stop:
    takings, won, counts, cheating = visit.at_the_open_table, visit.won, visit.counts, visit.cheating
    goals = [goal for goal in cantina.goals if goal.is_met(counts, played_out=bool(visit.takings))]
    goals = [goal for goal in goals if goal.trophy not in run.goals_met(cantina.key)]
    marker = won and cantina.key not in run.markers
    purse, paid = cantina.purse if marker else 0, sum(goal.pays for goal in goals)
    bankroll = run.bankroll + takings.credits + purse + paid
    furniture = min(len(visit.beaten_by) * furniture_at(cantina), bankroll)
    interest = in_chips((bankroll - furniture) * sum(charm.interest for charm in fence.charms_of(run, content)) / 100)
    bankroll += interest - furniture
    repaid = min(run.debt, bankroll) if len(run.stops) + 1 >= run.due else 0
    return Stop(
        cantina=cantina.key,
        name=cantina.name,
        bought=takings.bought,
        credits=takings.credits,
        played_out=bool(visit.takings),
        ahead=won,
        marker=marker,
        purse=purse,
        goals=tuple(goal.trophy for goal in goals),
        paid=paid,
        beat=visit.beat,
        beaten_by=visit.beaten_by,
        furniture=furniture,
        repaid=repaid,
        best_pot=takings.tally.get(BEST_POT.key, 0),
        bankroll=bankroll - repaid,
        interest=interest,
        duel_hands=visit.save.night.hands if visit.takings else 0,
        tricks=cheating.rolls,
        caught=cheating.caught,
        cheated=cheating.champions_uses,
        exposed=cheating.exposed,
        fines_paid=cheating.fines_paid,
        fines_received=cheating.fines_received,
    )


def settle(run: Run, content: Content, cantina: Cantina, visit: Visit) -> Run:
    """The run after a visit that is over. Losing to a champion who cheated teaches their tell."""
    stop, champion = _stop(run, content, cantina, visit), cantina.champion
    knows_tell = visit.cheating.caught_by_tell or (stop.cheated and not visit.save.night.player(PLAYER).credits)
    run = replace(
        run,
        bankroll=stop.bankroll,
        stops=(*run.stops, stop),
        debt=run.debt - stop.repaid,
        tells=(*run.tells, champion.name) if knows_tell and champion.name not in run.tells else run.tells,
        hints=run.hints + visit.cheating.hints,
        rerolls=0,
    )
    if is_final(content, cantina) and stop.ahead:
        return replace(run, end=End.WON)
    if run.debt and len(run.stops) >= run.due:
        return replace(run, end=End.DEBT)
    if run.spare_visits < 0:
        return replace(run, end=End.BEATEN if is_final(content, cantina) else End.LATE)
    return ended_if_stuck(fence.restocked(run, content, champion.trick if stop.marker else ""), content)


def ended_if_stuck(run: Run, content: Content) -> Run:
    """A run is stuck if no loan and no sale can pay for a table."""
    if run.end or loan_offered(run, content) or shortfall(run, content) <= sum(map(fence.resale, run.owned(content))):
        return run
    if not is_final(content, offers(run, content)[0]):
        return replace(run, end=End.BROKE)
    return replace(run, end=End.BEATEN if run.stops_at(content.final.key) else End.SHORT)
