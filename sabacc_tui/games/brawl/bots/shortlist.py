"""Which of a figure's hundreds of plans are worth a search: the likeliest, but of many kinds."""

from typing import NamedTuple

from sabacc_tui.games.brawl.bots.planning import Prospect, deeds, price_of
from sabacc_tui.games.brawl.bots.square_value import Footing
from sabacc_tui.games.brawl.rules.activation import Activation, Plan
from sabacc_tui.games.brawl.rules.squares import Square, each, has
from sabacc_tui.games.brawl.rules.steps import Deed

# A plan is passed over by this many points for each of its kind that is listed already, and a mere walk by half.
SAMENESS = 2.0
# A guess at the price of a walk that provokes on its way. The search works out the true one.
_PROVOKING = 2.0
_MOST_ALIKE = 12


class Shortlist(NamedTuple):
    # How much its best plan gains on standing still, at a glance.
    urgency: float
    plans: list[Plan]


def shortlist(activation: Activation, footing: Footing) -> Shortlist:
    ranked = []
    for kind in _kinds(activation, footing):
        near, count = 0, 0
        for value, plan in sorted(kind, key=lambda one: -one[0]):
            if has(near, plan.spot):
                continue
            ranked.append((value - SAMENESS * count * (1 if plan.deed else 0.5), plan))
            near |= activation.ground.within(plan.spot, 1 if plan.deed else 2)
            if (count := count + 1) == _MOST_ALIKE:
                break
    ranked.sort(key=lambda one: -one[0])
    return Shortlist(ranked[0][0] - footing.value(activation.piece.square), [plan for _, plan in ranked])


def _kinds(activation: Activation, footing: Footing) -> list[list[tuple[float, Plan]]]:
    """Every plan with its worth at a glance, grouped by its deed, its target and whether it walks."""
    piece, reach, ground, outlook = activation.piece, activation.reach, activation.ground, footing.outlook
    here, steps = piece.square, ground.distances(piece.square)
    toll, arrives = price_of(outlook, piece, activation.fight.on(reach.threats & ground.adjacent[here]))
    walks = [Prospect(footing.value(spot), 0, Plan(spot)) for spot in each(activation.stops())]
    safe_run, safe_charge = reach.safe(activation.run), reach.safe(activation.charge)
    kinds: dict[tuple[Deed | None, Square, bool], list[tuple[float, Plan]]] = {}
    for value, deed, plan in deeds(outlook, activation, footing) + walks:
        if plan.spot == here:
            value += deed
        else:
            value += toll + min(deed, deed * arrives) - steps[plan.spot] / 1000
            if not toll and not has(safe_charge if plan.deed else safe_run, plan.spot):
                value -= _PROVOKING
        kinds.setdefault((plan.deed, plan.target, plan.spot == here), []).append((value, plan))
    return list(kinds.values())
