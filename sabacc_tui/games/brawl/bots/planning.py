"""The best use of each figure's activation, looking one activation ahead."""

from typing import NamedTuple

from sabacc_tui.games.brawl.bots.baselines import alike
from sabacc_tui.games.brawl.bots.square_value import Situation, SquareValue
from sabacc_tui.games.brawl.rules.activation import Activation
from sabacc_tui.games.brawl.rules.attacks import aim
from sabacc_tui.games.brawl.rules.confusion import Confusion
from sabacc_tui.games.brawl.rules.fight import TROOPERS, Piece
from sabacc_tui.games.brawl.rules.squares import each, has
from sabacc_tui.games.brawl.rules.steps import Act, Action, Intent

# Paths that provoke are slow to work out, so only the most promising are.
_MOST_RISKS = 4


class Candidate(NamedTuple):
    square_value: float
    action: float
    intent: Intent


def most_urgent_act(situation: Situation, activations: list[Activation]) -> Act:
    _, activation, intent = max([_best(situation, one) for one in activations], key=lambda option: option[0])
    return activation.act(intent)


def _best(situation: Situation, activation: Activation) -> tuple[float, Activation, Intent]:
    """The figure's best intent, led by how much is lost by not doing it now."""
    piece, reach = activation.piece, activation.reach
    square_value = SquareValue(situation, piece)
    found = candidates(situation, activation, square_value)
    worst = min([one.action for one in found])
    # Any walk provokes those already adjacent, so that much of its price is known without its path.
    toll, arrives = price_of(situation, piece, reach.adjacent_threats())
    steps = activation.ground.distances(piece.square)

    def at_most(one: Candidate) -> float:
        if one.intent.spot == piece.square:
            return one.square_value + one.action
        # The shorter walk settles a tie.
        return (
            one.square_value
            + toll
            + max(one.action * arrives, one.action * (one.action < 0))
            - steps[one.intent.spot] / 1000
        )

    best, most, risks = found[0], float("-inf"), 0
    for one in sorted(found, key=at_most, reverse=True):
        if (value := at_most(one)) <= most:
            break
        intent = one.intent
        if intent.spot != piece.square and not has(reach.safe(activation.budget(*intent)), intent.spot):
            if (risks := risks + 1) > _MOST_RISKS:
                continue
            price, survives = price_of(situation, piece, [by for _, by in reach.provoked(activation.act(intent).path)])
            value = min(value, one.square_value + price + one.action * survives)
        if value > most:
            best, most = one, value
    urgency = most - square_value.value(piece.square)
    # A trooper left alone is the rival's to aim.
    return urgency - min(worst, 0) if piece.side == TROOPERS else urgency, activation, best.intent


def price_of(situation: Situation, piece: Piece, strikers: list[Piece]) -> tuple[float, float]:
    """The price of these attacks of opportunity, and the chance of living through them."""
    price, survives = 0.0, 1.0
    for striker in strikers:
        blow = aim(situation.fight, striker, piece._replace(acted=True))
        price += survives * min(situation.valuation.blow(blow), 0)
        survives *= 1 - blow.fells
    return price, survives


def candidates(situation: Situation, activation: Activation, square_value: SquareValue) -> list[Candidate]:
    """Every intent with its values, those with an action first."""
    found = []
    for intents in alike(activation, activation.action_intents()):
        value, removes = situation.valuation.action(activation, intents[0]), _removes(activation, intents[0])
        found += [
            Candidate(square_value.value(intent.spot, intent.target, removes), value, intent) for intent in intents
        ]
    return found + [Candidate(square_value.value(spot), 0, Intent(spot)) for spot in each(activation.stops())]


def _removes(activation: Activation, intent: Intent) -> float:
    """The chance that an attack leaves its target no threat."""
    if intent.action not in (Action.ATTACK, Action.JAB):
        return 0
    blow = activation.blow(intent)
    return blow.chance if activation.perk is Confusion.SENSE and not blow.target.figure.leader else blow.fells
