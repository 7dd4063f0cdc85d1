"""Turns decisions into better weights: proximal policy optimisation for play, regression for worth, and Adam."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.misc import flatten
from autograd.tracer import getval

from sabacc_tui.games.sabacc.bots.master.judgement import GAINS, VALUE, WINS
from sabacc_tui.games.sabacc.training.model import Array, Layers, Model, correction, forward, log_chances
from sabacc_tui.games.sabacc.training.sparring import Decision

# Each of `Decision`'s fields, with a row for each decision.
Batch = dict[str, Array]
# From the network's outputs, the loss of each decision.
Loss = Callable[[Array, Batch], Array]

_PASSES, _BATCH = 3, 512
# How far one round may change a move's chance, as a part of it.
_CLIP = 0.2
# The reward for mixing moves. Bets need it more than draws and locks do.
_BET_MIXING, _DRAW_MIXING = 0.01, 0.002
_MOMENTUM_DECAY, _VARIANCE_DECAY, _WARM_UP_STEPS, _WEIGHT_DECAY = 0.9, 0.998, 200, 0.02


@dataclass
class Adam:
    """The weights as one vector, and all that the optimiser remembers."""

    weights: Array
    momentum: Array
    variance: Array
    steps: int = 0

    def step(self, slopes: Array, rate: float) -> None:
        self.steps += 1
        self.momentum += (1 - _MOMENTUM_DECAY) * (slopes - self.momentum)
        self.variance += (1 - _VARIANCE_DECAY) * (slopes**2 - self.variance)
        spread = np.sqrt(self.variance / (1 - _VARIANCE_DECAY**self.steps)) + 1e-7
        rate *= min(self.steps / _WARM_UP_STEPS, 1)
        self.weights -= rate * (self.momentum / spread + _WEIGHT_DECAY * self.weights)


def play_loss(outputs: Array, batch: Batch) -> Array:
    logs = log_chances(outputs, batch["traits"], batch["allowed"])
    ratio = anp.exp(logs[np.arange(len(logs)), batch["chosen"].astype(int)] - batch["log_chance"])
    advantage = np.clip(batch["outcome"] - batch["expected"], -10, 10)
    gain = anp.minimum(ratio * advantage, anp.clip(ratio, 1 - _CLIP, 1 + _CLIP) * advantage)
    entropy = -anp.sum(anp.exp(logs) * logs, axis=-1)
    # Big pots are rare, but most of what a rival can win is won in them.
    weight = np.minimum(np.sqrt(batch["unit"] / batch["ante"] / 12), 3)
    loss: Array = -2 * weight * (gain + np.where(batch["betting"], _BET_MIXING, _DRAW_MIXING) * entropy)
    return loss


def worth_loss(outputs: Array, batch: Batch) -> Array:
    traits = batch["traits"][np.arange(len(outputs)), batch["chosen"].astype(int)]
    return _miss(anp.sum(outputs[:, GAINS] * traits, axis=-1) - (batch["outcome"] - batch["expected"]))


def _miss(error: Array) -> Array:
    """Give half the square of an error, but less for the huge ones that very deep stacks bring."""
    loss: Array = 100 * (anp.sqrt(1 + (error / 10) ** 2) - 1)
    return loss


def total_loss(model: Sequence[Layers], batch: Batch, loss: Loss) -> float:
    """Add to a network's own loss those of its value, the critic's, and the guess at a showdown."""
    network, critic = model
    outputs = forward(network, batch["inputs"])
    value, wins = outputs[:, VALUE], outputs[:, WINS]
    corrected = getval(value) + correction(critic, batch["inputs"], batch["secrets"])
    values = batch["likelihood"] * (_miss(value - batch["outcome"]) / 2 + _miss(corrected - batch["outcome"]))
    # Learning to guess the showdown also teaches the network to read its rivals.
    showdown = anp.logaddexp(0, wins) - batch["share"] * wins
    total: float = anp.mean(loss(outputs, batch) + values + showdown)
    return total


def as_batch(decisions: Sequence[Decision]) -> Batch:
    return {key.name: np.array([getattr(one, key.name) for one in decisions], np.float32) for key in fields(Decision)}


def learn(
    adam: Adam, as_model: Callable[[Array], Model], batch: Batch, loss: Loss, rate: float, rng: np.random.Generator
) -> None:
    count = len(batch["chosen"])
    for _ in range(_PASSES):
        for rows in np.array_split(rng.permutation(count), max(count // _BATCH, 1)):
            part = {name: column[rows] for name, column in batch.items()}
            slopes = grad(total_loss)(list(as_model(adam.weights)), part, loss)
            adam.step(flatten(slopes)[0], rate)
