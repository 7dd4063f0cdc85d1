"""The network in floating point, for learning, and the critic that is trained beside it."""

from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from numpy.typing import NDArray

from sabacc_tui.games.sabacc.bots.master import choices
from sabacc_tui.games.sabacc.bots.master.judgement import POLICY, SHARPNESS, VALUE
from sabacc_tui.games.sabacc.bots.master.network import WEIGHT_SCALE, WEIGHT_TYPE, WIDTHS, read_layers
from sabacc_tui.games.sabacc.bots.master.outlook import Outlook

Array = NDArray[Any]
Layers = list[Array]

SECRETS = 6
_CRITIC_WIDTHS = (WIDTHS[0] + SECRETS, 64, 32, 1)
# The logit of a choice that isn't allowed.
_NEVER = -1e4
# A new network draws for strength and bets small. From pure chance, it would learn only to fold.
_LEANINGS = {
    choices.FOLD: -0.5,
    choices.SEE: 0.5,
    **dict(enumerate((0, 0, -0.3, -0.8, -1.5, -2), choices.WAGER)),
    choices.CALL: 0.3,
    choices.LOCK: -0.5,
    choices.CHANGES + Outlook._fields.index("strength"): 4,
    choices.CHANGES + Outlook._fields.index("shifted"): 2,
    choices.CHANGES + Outlook._fields.index("promise"): 2,
}


class Model(NamedTuple):
    network: Layers
    # It corrects the network's value with what a seat can't know, which takes much of the luck out of learning.
    critic: Layers


def new_model(rng: np.random.Generator, start: Path | None) -> Model:
    """Make a model from a network's file, or from nothing."""
    critic = _random_layers(_CRITIC_WIDTHS, rng)
    if start:
        return Model([layer.astype(np.float32) / WEIGHT_SCALE for layer in read_layers(start)], critic)
    network = _random_layers(WIDTHS, rng)
    network[-1][-1, list(_LEANINGS)] = list(_LEANINGS.values())
    return Model(network, critic)


def _random_layers(widths: tuple[int, ...], rng: np.random.Generator) -> Layers:
    layers: Layers = []
    for inputs, width in pairwise(widths):
        layers.append(rng.standard_normal((inputs + bool(layers), width), np.float32) / inputs**0.5)
    layers[-1] /= 20
    return layers


def network_file(network: Layers) -> bytes:
    weights, limits = np.concatenate([layer.ravel() for layer in network]), np.iinfo(WEIGHT_TYPE)
    return bytes(np.rint(weights * WEIGHT_SCALE).clip(limits.min, limits.max).astype(WEIGHT_TYPE))


def forward(layers: Layers, inputs: Array) -> Array:
    sums: Array = anp.dot(inputs, layers[0])
    for layer in layers[1:]:
        sums = anp.dot(sums * (sums > 0), layer[:-1]) + layer[-1]
    return sums


def log_chances(outputs: Array, traits: Array, allowed: Array) -> Array:
    """Give the logarithm of each choice's chance, for one decision or for many."""
    logits = anp.where(allowed, SHARPNESS * anp.sum(traits * outputs[..., None, POLICY], axis=-1), _NEVER)
    logits = logits - anp.max(logits, axis=-1, keepdims=True)
    logs: Array = logits - anp.log(anp.sum(anp.exp(logits), axis=-1, keepdims=True))
    return logs


def correction(critic: Layers, inputs: Array, secrets: Array) -> Array:
    return forward(critic, np.hstack([inputs, secrets]))[:, 0]


def expectations(model: Model, inputs: Array, secrets: Array) -> Array:
    """Give what each decision is expected to gain by the end of the hand, in its own units."""
    expected: Array = forward(model.network, inputs)[:, VALUE] + correction(model.critic, inputs, secrets)
    return expected
