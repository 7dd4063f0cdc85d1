"""Which of a figure's hundreds of intents are worth a search: the likeliest, but of many kinds."""

from typing import NamedTuple

from sabacc_tui.games.brawl.bots.planning import candidates, price_of
from sabacc_tui.games.brawl.bots.square_value import SquareValue
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.squares import Square, has
from sabacc_tui.games.brawl.rules.steps import Action, Intent

# An intent is passed over by this many points for each of its kind that is listed already, and a mere walk by half.
REPEAT_PENALTY = 2.0
# A guess at the price of a walk that provokes on its way. The search works out the true one.
_PROVOKING = 2.0
_MOST_ALIKE = 12


class Shortlist(NamedTuple):
    # How much its best intent gains on standing still, at a glance.
    urgency: float
    intents: list[Intent]


def shortlist(activation: Activation, square_value: SquareValue) -> Shortlist:
    ranked = []
    for kind in _kinds(activation, square_value):
        near, count = 0, 0
        for value, intent in sorted(kind, key=lambda one: -one[0]):
            if has(near, intent.spot):
                continue
            ranked.append((value - REPEAT_PENALTY * count * (1 if intent.action else 0.5), intent))
            near |= activation.ground.within(intent.spot, 1 if intent.action else 2)
            if (count := count + 1) == _MOST_ALIKE:
                break
    ranked.sort(key=lambda one: -one[0])
    return Shortlist(ranked[0][0] - square_value.value(activation.piece.square), [intent for _, intent in ranked])


def _kinds(activation: Activation, square_value: SquareValue) -> list[list[tuple[float, Intent]]]:
    """Every intent with its worth at a glance, grouped by its action, its target and whether it walks."""
    piece, reach, ground, situation = activation.piece, activation.reach, activation.ground, square_value.situation
    here, steps = piece.square, ground.distances(piece.square)
    toll, arrives = price_of(situation, piece, reach.adjacent_threats())
    safe_run, safe_charge = reach.safe(activation.run), reach.safe(activation.charge)
    kinds: dict[tuple[Action | None, Square, bool], list[tuple[float, Intent]]] = {}
    for value, action, intent in candidates(situation, activation, square_value):
        if intent.spot == here:
            value += action
        else:
            value += toll + min(action, action * arrives) - steps[intent.spot] / 1000
            if not toll and not has(safe_charge if intent.action else safe_run, intent.spot):
                value -= _PROVOKING
        kinds.setdefault((intent.action, intent.target, intent.spot == here), []).append((value, intent))
    return list(kinds.values())
