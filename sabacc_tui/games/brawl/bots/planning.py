"""The best use of each figure's activation, looking one activation ahead."""

from typing import NamedTuple

from sabacc_tui.games.brawl.bots.baselines import alike
from sabacc_tui.games.brawl.bots.square_value import Footing, Outlook
from sabacc_tui.games.brawl.rules.activation import Activation, Plan
from sabacc_tui.games.brawl.rules.attacks import aim
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Piece
from sabacc_tui.games.brawl.rules.squares import each, has
from sabacc_tui.games.brawl.rules.steps import Deed

# Paths that provoke are slow to work out, so only the most promising are.
_MOST_RISKS = 4


class Option(NamedTuple):
    # How much is lost by not doing this now.
    urgency: float
    activation: Activation
    plan: Plan


class Prospect(NamedTuple):
    footing: float
    deed: float
    plan: Plan


def options(outlook: Outlook, activations: list[Activation]) -> list[Option]:
    """Each figure's best plan, the most urgent first."""
    return sorted([_best(outlook, one) for one in activations], key=lambda option: -option.urgency)


def _best(outlook: Outlook, activation: Activation) -> Option:
    piece, reach = activation.piece, activation.reach
    footing = Footing(outlook, piece)
    prospects = deeds(outlook, activation, footing)
    worst = min([one.deed for one in prospects], default=0)
    prospects += [Prospect(footing.value(spot), 0, Plan(spot)) for spot in each(activation.stops())]
    # Any walk provokes those already adjacent, so that much of its price is known without its path.
    toll, arrives = price_of(outlook, piece, outlook.fight.on(reach.threats & activation.ground.adjacent[piece.square]))
    steps = activation.ground.distances(piece.square)

    def at_most(one: Prospect) -> float:
        if one.plan.spot == piece.square:
            return one.footing + one.deed
        # The shorter walk settles a tie.
        return one.footing + toll + max(one.deed * arrives, one.deed * (one.deed < 0)) - steps[one.plan.spot] / 1000

    best, most, risks = prospects[0], float("-inf"), 0
    for one in sorted(prospects, key=at_most, reverse=True):
        if (value := at_most(one)) <= most:
            break
        plan = one.plan
        if plan.spot != piece.square and not has(reach.safe(activation.budget(*plan)), plan.spot):
            if (risks := risks + 1) > _MOST_RISKS:
                continue
            price, survives = price_of(outlook, piece, [by for _, by in reach.provoked(activation.act(plan).path)])
            value = min(value, one.footing + price + one.deed * survives)
        if value > most:
            best, most = one, value
    urgency = most - footing.value(piece.square)
    # A trooper left alone is the rival's to aim.
    return Option(urgency - min(worst, 0) if piece.side == TROOPERS else urgency, activation, best.plan)


def price_of(outlook: Outlook, piece: Piece, strikers: list[Piece]) -> tuple[float, float]:
    """Of these attacks of opportunity, and the chance of living through them."""
    price, survives = 0.0, 1.0
    for striker in strikers:
        blow = aim(outlook.fight, striker, piece._replace(acted=True))
        price += survives * min(outlook.valuation.blow(blow), 0)
        survives *= 1 - blow.fells
    return price, survives


def deeds(outlook: Outlook, activation: Activation, footing: Footing) -> list[Prospect]:
    prospects = []
    for plans in alike(activation, activation.deed_plans()):
        value, removes = outlook.valuation.deed(activation, plans[0]), _removes(activation, plans[0])
        prospects += [Prospect(footing.value(plan.spot, plan.target, removes), value, plan) for plan in plans]
    return prospects


def _removes(activation: Activation, plan: Plan) -> float:
    """The chance that an attack leaves its target no threat."""
    if plan.deed not in (Deed.ATTACK, Deed.JAB):
        return 0
    blow = activation.blow(plan)
    return blow.chance if activation.perk is Confusion.SENSE else blow.fells
