"""What the network makes of each choice."""

from math import tanh
from typing import NamedTuple

from sabacc_tui.bots.sabacc.master.choices import CHANGES, FOLD, TRAITS, choices
from sabacc_tui.bots.sabacc.master.network import think
from sabacc_tui.bots.sabacc.master.outlook import mean
from sabacc_tui.bots.sabacc.master.senses import Spot, sense
from sabacc_tui.games.sabacc.view import HandView
from sabacc_tui.games.steps import Move

_SHARPNESS = 2


class Verdict(NamedTuple):
    move: Move
    proper: bool
    # The logarithm of how often to play it, give or take a constant.
    liking: float
    # The credits by which the stack is expected to grow from here to the end of the hand.
    worth: float


class Judgement(NamedTuple):
    spot: Spot
    verdicts: list[Verdict]
    # The estimated chance of winning, were the hand called now with everybody staying in.
    wins: float


def judge(view: HandView) -> Judgement:
    spot = Spot(view)
    outputs = think(sense(spot))
    likes, gains, (value, wins, *_) = outputs[:TRAITS], outputs[TRAITS : 2 * TRAITS], outputs[2 * TRAITS :]
    unit, verdicts = spot.unit, []
    for move, kind, proper, changes in choices(spot):
        liking = likes[kind] + mean(changes, likes[CHANGES:])
        worth = 0 if kind == FOLD else unit * (value + gains[kind] + mean(changes, gains[CHANGES:]))
        verdicts.append(Verdict(move, proper, _SHARPNESS * liking, worth))
    return Judgement(spot, verdicts, (1 + tanh(wins / 2)) / 2)
