"""What the networks make of each choice."""

from math import tanh
from pathlib import Path
from typing import NamedTuple

from sabacc_tui.cardkit.moves import See
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.master.choices import CHANGES, FOLD, TRAITS, choices
from sabacc_tui.games.sabacc.bots.master.features import Facts, features
from sabacc_tui.games.sabacc.bots.master.network import PLAY, WORTH, evaluate
from sabacc_tui.games.sabacc.bots.master.outlook import mean

# The outputs: a weight on each trait for how often to play a move, and another for the credits that it gains; then the
# value of the position, and the logit of winning a showdown.
POLICY, GAINS, VALUE, WINS = slice(TRAITS), slice(TRAITS, 2 * TRAITS), 2 * TRAITS, 2 * TRAITS + 1
SHARPNESS = 2
# Roughly the most that a last draw or switch does for a beaten hand.
_LAST_CARD = 0.15


class RatedMove(NamedTuple):
    move: Move
    allowed: bool
    # The logarithm of how often to play it, give or take a constant.
    logit: float


class Estimates(NamedTuple):
    # For each move, the credits by which the stack is expected to grow from here to the end of the hand.
    worths: dict[Move, float]
    # The chance of winning, were the hand called now with everybody staying in.
    wins: float


def judge(facts: Facts, network: Path = PLAY) -> list[RatedMove]:
    policy = evaluate(network, features(facts))[POLICY]
    return [
        RatedMove(move, allowed, SHARPNESS * (policy[kind] + mean(changes, policy[CHANGES:])))
        for move, kind, allowed, changes in choices(facts)
    ]


def estimate(facts: Facts) -> Estimates:
    outputs = evaluate(WORTH, features(facts))
    gains, value, wins = outputs[GAINS], outputs[VALUE], outputs[WINS]
    worths = {
        move: 0 if kind == FOLD else facts.unit * (value + gains[kind] + mean(changes, gains[CHANGES:]))
        for move, kind, _, changes in choices(facts)
    }
    view, chance = facts.view, (1 + tanh(wins / 2)) / 2
    if view.to_see and not facts.behind and view.turn >= view.rules.call_turn:
        # Hopeless sees are too rare in training to be priced well, but with no bets to come arithmetic bounds them.
        hope = chance if facts.bettor_can_call_first else chance + _LAST_CARD * (1 - chance)
        worths[See()] = min(worths[See()], hope * (facts.pot + view.sabacc_pot) - view.to_see)
    return Estimates(worths, chance)
