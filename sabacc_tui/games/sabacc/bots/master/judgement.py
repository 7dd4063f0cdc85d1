"""What the networks make of each choice."""

from math import tanh
from typing import NamedTuple

from sabacc_tui.cardkit.moves import See
from sabacc_tui.engine.steps import Move
from sabacc_tui.games.sabacc.bots.master.choices import CHANGES, FOLD, TRAITS, choices
from sabacc_tui.games.sabacc.bots.master.features import Facts, features
from sabacc_tui.games.sabacc.bots.master.network import PLAY, WORTH, evaluate
from sabacc_tui.games.sabacc.bots.master.outlook import mean

_SHARPNESS = 2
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


def judge(facts: Facts) -> list[RatedMove]:
    outputs = evaluate(PLAY, features(facts))
    return [
        RatedMove(move, allowed, _SHARPNESS * (outputs[kind] + mean(changes, outputs[CHANGES:TRAITS])))
        for move, kind, allowed, changes in choices(facts)
    ]


def estimate(facts: Facts) -> Estimates:
    outputs = evaluate(WORTH, features(facts))
    gains, (value, wins, *_) = outputs[TRAITS : 2 * TRAITS], outputs[2 * TRAITS :]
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
