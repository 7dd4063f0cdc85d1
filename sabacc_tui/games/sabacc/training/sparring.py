"""Hands of the real game, played by the network and kept as decisions to learn from."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from sabacc_tui.engine.steps import Move, Play
from sabacc_tui.games.sabacc.bots import BOTS
from sabacc_tui.games.sabacc.bots.master.choices import CHANGES, TRAITS, choices
from sabacc_tui.games.sabacc.bots.master.features import Facts, features
from sabacc_tui.games.sabacc.bots.master.outlook import strength_of
from sabacc_tui.games.sabacc.rules.cards import rank
from sabacc_tui.games.sabacc.rules.hand import Hand
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.games.sabacc.training.model import Array, Layers, Model, expectations, forward, log_chances
from sabacc_tui.games.sabacc.training.showdown import expected_share
from sabacc_tui.games.sabacc.training.tables import random_rival, random_setup

# The lambda of TD(lambda): the part of an outcome that comes from beyond the seat's next decision.
_LOOK_BEYOND = 0.6
# A hand of eight cards has this many. Any more are left out of training.
_MOST_CHOICES = 11


@dataclass(slots=True)
class Decision:
    inputs: Array
    # For each choice, its traits and whether the master's limits allow it.
    traits: Array
    allowed: Array
    chosen: int
    log_chance: float
    # The policy's chance of this move, over its chance with straying.
    likelihood: float
    betting: bool
    # Its share of a showdown held now, and what else only the critic is told.
    share: float
    secrets: tuple[float, ...]
    stack: int
    ante: int
    # The credits that count as 1 in the two below, which are filled in when the hand is over.
    unit: float
    expected: float = 0
    outcome: float = 0


class Sparring(NamedTuple):
    """A model, and how to play the hands that it learns from."""

    model: Model
    # The network that moves for each master: the model's own, unless it is learning what another's moves are worth.
    player: Layers
    # How often the learner makes any move at all, allowed or not.
    straying: float


def spar(sparring: Sparring, hands: int, seed: str) -> tuple[list[Decision], list[float]]:
    """Play at random tables. Return the decisions, and the antes won in each hand against `regular`."""
    rng, decisions, scores = Random(seed), [], []
    for _ in range(hands):
        hand, rival = Hand(random_setup(rng)), random_rival(rng)
        learner = rng.choice(hand.order)
        for seat, made in _play(sparring, hand, learner, rival, rng).items():
            # Only a seat that strays learns from that hand, or the others would come to expect stray moves.
            if seat == learner or not sparring.straying:
                assert hand.result
                note_outcomes(sparring.model, made, hand.result.seats[seat].credits)
                decisions += made
        if rival == "regular":
            scores.append(hand.score(learner))
    return decisions, scores


def _play(sparring: Sparring, hand: Hand, learner: int, rival: str, rng: Random) -> dict[int, list[Decision]]:
    made = defaultdict(list)
    while not hand.result:
        if chance := hand.chance():
            hand.apply(chance.outcome(rng.randrange(chance.ways)))
            continue
        (seat,) = hand.waiting_for()
        view = hand.view(seat)
        if view.phase is Phase.ANTE:
            move = view.moves()[0]
        elif seat == learner or rival == "master":
            move, decision = _decide(sparring.player, sparring.straying if seat == learner else 0, hand, view, rng)
            made[seat].append(decision)
        else:
            move = BOTS[rival](view, rng)
        hand.apply(Play(seat, move))
    return made


def _decide(player: Layers, straying: float, hand: Hand, view: HandView, rng: Random) -> tuple[Move, Decision]:
    facts = Facts(view)
    offered, inputs = choices(facts)[:_MOST_CHOICES], np.array(features(facts), np.float32)
    traits, allowed = np.zeros((_MOST_CHOICES, TRAITS), np.float32), np.zeros(_MOST_CHOICES, bool)
    for place, choice in enumerate(offered):
        traits[place, choice.kind], allowed[place] = 1, choice.allowed
        traits[place, CHANGES : CHANGES + len(choice.changes)] = choice.changes
    logs = log_chances(forward(player, inputs), traits, allowed)[: len(offered)]
    chances = np.exp(logs).tolist()
    with_straying = [(1 - straying) * chance + straying / len(offered) for chance in chances]
    (chosen,) = rng.choices(range(len(offered)), with_straying)
    share = expected_share(hand, facts.seat, rng, shifts=1)
    return offered[chosen].move, Decision(
        inputs=inputs,
        traits=traits,
        allowed=allowed,
        chosen=chosen,
        log_chance=float(logs[chosen]),
        likelihood=chances[chosen] / with_straying[chosen],
        betting=view.betting,
        share=share,
        secrets=_secrets(hand, facts, share),
        stack=view.stack,
        ante=view.ante,
        unit=facts.unit,
    )


def _secrets(hand: Hand, facts: Facts, share: float) -> tuple[float, ...]:
    best = max(rank(hand.cards[seat]) for seat in facts.rivals)
    lead, pot = 2 * share - 1, facts.pot / facts.unit
    return lead, lead * pot, pot, 2 * strength_of(best) - 1, best.distance >= 21, best.sabacc


def note_outcomes(model: Model, decisions: list[Decision], last_stack: int) -> None:
    """Fill in what one seat's decisions led to: a blend of its later expectations and the end of the hand."""
    inputs, secrets = [one.inputs for one in decisions], [one.secrets for one in decisions]
    for decision, expected in zip(decisions, expectations(model, np.array(inputs), np.array(secrets)), strict=True):
        decision.expected = float(expected)
    ending: float = last_stack
    later = None
    for decision in reversed(decisions):
        if later:
            # Leaning fully on a value in much larger units would magnify its errors until training diverged.
            trust = (1 - _LOOK_BEYOND) * min(decision.unit / later.unit, 1)
            # What follows a stray move says little about the policy.
            beyond = (1 - trust) * min(later.likelihood, 1)
            ending = beyond * ending + (1 - beyond) * (later.stack + later.unit * later.expected)
        decision.outcome, later = (ending - decision.stack) / decision.unit, decision
