"""The trained networks, made by the game's training/train.sh.

A row of weights is packed into one long integer, 32 bits to a weight, so that one multiplication scales the whole row.
That is several times as fast as a loop, and the sums are the same on every machine.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from operator import mul
from pathlib import Path
from struct import Struct, unpack_from

# One chooses moves. The other, which only the coach loads, says what each is worth.
PLAY, WORTH = Path(__file__).with_name("play.bin"), Path(__file__).with_name("worth.bin")
WIDTHS = (133, 128, 64, 64)
_WEIGHT_BITS, _ONE = 12, 512


class _Layer:
    def __init__(self, weights: Sequence[int], width: int) -> None:
        self.lanes = Struct(f"<{width}i")
        self.signs = int.from_bytes(b"\0\0\0\x80" * width, "little")
        packed = (self.lanes.pack(*weights[start : start + width]) for start in range(0, len(weights), width))
        self.rows = [(int.from_bytes(row, "little") ^ self.signs) - self.signs for row in packed]

    def __call__(self, inputs: Sequence[int]) -> tuple[int, ...]:
        # Starting from the sign bits keeps a negative lane from borrowing from its neighbour.
        sums: int = sum(filter(None, map(mul, inputs, self.rows)), self.signs)
        return self.lanes.unpack((sums ^ self.signs).to_bytes(self.lanes.size, "little"))


@cache
def _layers(network: Path) -> list[_Layer]:
    data, start = network.read_bytes(), 0
    layers: list[_Layer] = []
    for inputs, width in pairwise(WIDTHS):
        # One of the first layer's inputs is always 1. The others have a last row for their bias.
        count = (inputs + bool(layers)) * width
        layers.append(_Layer(unpack_from(f"<{count}h", data, start), width))
        start += 2 * count
    return layers


def evaluate(network: Path, inputs: Sequence[float]) -> list[float]:
    *hidden, last = _layers(network)
    signal = [round(number * _ONE) for number in inputs]
    half = 1 << _WEIGHT_BITS - 1
    for layer in hidden:
        signal = [number + half >> _WEIGHT_BITS if number > 0 else 0 for number in layer(signal)]
        signal.append(_ONE)
    scale = _ONE << _WEIGHT_BITS
    return [number / scale for number in last(signal)]
