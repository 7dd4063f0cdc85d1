"""The levels that the menus offer."""

from random import Random

from sabacc_tui.engine.bots import Style
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.brawl.bots.baselines import approach, attacks_of, by_cost, least_provoking
from sabacc_tui.games.brawl.bots.choices import choose
from sabacc_tui.games.brawl.bots.planning import most_urgent_act
from sabacc_tui.games.brawl.bots.square_value import Situation
from sabacc_tui.games.brawl.bots.valuation import Valuation
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.fight import GAWKERS
from sabacc_tui.games.brawl.rules.questions import Activating
from sabacc_tui.games.brawl.rules.steps import Action, Intent
from sabacc_tui.games.brawl.rules.view import BrawlView

# A gawker looks this many squares further off than it is.
_GAWKER_EXTRA_STEPS = 3


def novice(view: BrawlView, rng: Random, style: Style = Style.PLAIN) -> Move:
    """Goes for the nearest figure, in any order, and forgets that a gawker who stays up joins the other side."""
    if not isinstance(view.question, Activating):
        return by_cost(view)
    seat, activations = view.seat or 0, list(view.activations.values())
    rng.shuffle(activations)
    for one in activations:
        bribes = []
        if Action.BRIBE in one.actions:
            bribes = [intent for intent in one.action_intents() if intent.action is Action.BRIBE]
        if intents := bribes or attacks_of(one, seat):
            ranks = {intent: _preference(one, intent) for intent in intents}
            best = min(ranks.values())
            return least_provoking([(one, intent) for intent in intents if ranks[intent] == best])
    return activations[0].act(approach(activations[0], seat))


def _preference(activation: Activation, intent: Intent) -> tuple[bool, int, int]:
    """A key that sorts targets: a leader one blow from falling, then the nearest, and then the nearest to falling."""
    target, here = activation.fight.pieces[intent.target], activation.piece.square
    adjacent = activation.ground.adjacent[here] >> intent.target & 1
    distance = 0 if adjacent else activation.ground.distance(here, intent.target)
    knockout = target.figure.leader and activation.blow(intent).damage() >= target.hit_points
    return not knockout, distance + _GAWKER_EXTRA_STEPS * (target.side == GAWKERS), target.hit_points


def regular(view: BrawlView, rng: Random, style: Style = Style.PLAIN) -> Move:
    """Weighs points gained against points exposed, one activation ahead. It never uses its generator."""
    if not view.fight.round:
        return by_cost(view)
    situation = Situation(Valuation(view.fight, view.seat or 0), view.rules.tension)
    if not isinstance(view.question, Activating):
        return choose(view, situation)
    return most_urgent_act(situation, list(view.activations.values()))
