"""The trained networks. They work in integers, so that a seed repeats on every machine."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from sabacc_tui.schema import BadFile

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

# One chooses moves. The other, which only the coach loads, says what each is worth.
PLAY, WORTH = Path(__file__).with_name("play.bin"), Path(__file__).with_name("worth.bin")
WIDTHS = (133, 128, 64, 64)
# A file is each layer's matrix, row by row, as 16-bit counts of 1/4096.
WEIGHT_TYPE, WEIGHT_SCALE = "<i2", 4096
_SIGNAL_SCALE = 512


def read_layers(network: Path) -> "list[NDArray[int64]]":
    """Read each layer's matrix, with a row for each input.

    One of the first layer's inputs is always 1. The other layers have a last row for their bias.
    """
    # Here, so that only a table with a master or a coach pays for it.
    import numpy as np

    weights = np.fromfile(network, WEIGHT_TYPE).astype(np.int64)
    if len(weights) != sum(inputs * width for inputs, width in pairwise(WIDTHS)) + sum(WIDTHS[2:]):
        raise BadFile(network, "It is not a network of this shape. Delete it, and train it again.")
    layers: list[NDArray[int64]] = []
    for inputs, width in pairwise(WIDTHS):
        layer, weights = np.split(weights, [(inputs + bool(layers)) * width])
        layers.append(np.asfortranarray(layer.reshape(-1, width)))
    return layers


_cached_layers = cache(read_layers)


def evaluate(network: Path, inputs: Sequence[float]) -> list[float]:
    import numpy as np

    first, *later = _cached_layers(network)
    sums = np.rint(np.array(inputs, float) * _SIGNAL_SCALE).astype(np.int64) @ first
    for layer in later:
        signal = (np.maximum(sums, 0) + WEIGHT_SCALE // 2) // WEIGHT_SCALE
        sums = signal @ layer[:-1] + _SIGNAL_SCALE * layer[-1]
    outputs: list[float] = (sums / (_SIGNAL_SCALE * WEIGHT_SCALE)).tolist()
    return outputs
