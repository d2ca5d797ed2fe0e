"""The small neural networks behind every estimate. The scripts in tools/training fit them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from struct import Struct

import msgspec

Numbers = Sequence[float]
Layer = tuple[tuple[float, tuple[float, ...]], ...]  # Each unit's bias and weights.

# Given numbers that describe the table, and some for each of several hands: each hand's outputs.
Estimator = Callable[[Numbers, Sequence[Numbers]], Sequence[Numbers]]
Model = Mapping[str, Estimator]


# Sums are worked out in whole numbers. A weight has four decimal places, and so is exact. An input
# is good to eleven. That leaves room in 64 bits for a sum of up to 13,000.
_WEIGHT_SCALE = 10**4
_INPUT_SCALE = 2**36


class _PackedLayer:
    """A layer whose units are all summed at once, as Python has no quick matrix product.

    One long integer holds a number for each unit, 64 bits apiece. Multiplying it by an input
    multiplies them all, and adding two such integers adds them unit by unit.
    """

    def __init__(self, layer: Layer) -> None:
        biases, weights = zip(*layer, strict=True)
        self.biases = _pack(biases) * _INPUT_SCALE
        self.weights = [_pack(of_input) for of_input in zip(*weights, strict=True)]
        self._signs = sum(1 << 64 * unit + 63 for unit in range(len(layer)))
        self._format = Struct(f"<{len(layer)}q")

    def unpack(self, sums: int) -> tuple[int, ...]:
        # Raising every sum by 2**63 stops a negative one borrowing from the next.
        signed = (sums + self._signs) ^ self._signs
        return self._format.unpack(signed.to_bytes(self._format.size, "little"))


def _pack(weights: Numbers) -> int:
    return sum(round(weight * _WEIGHT_SCALE) << 64 * unit for unit, weight in enumerate(weights))


class Network(msgspec.Struct, frozen=True, dict=True):
    """Rectified layers, then a linear one. The first takes a hand's numbers, then the table's."""

    layers: tuple[Layer, ...]

    def __call__(self, table: Numbers, hands: Sequence[Numbers]) -> list[Numbers]:
        first, *others = self._packed
        shared = first.biases + _weigh(first.weights[len(first.weights) - len(table) :], table)
        outputs: list[Numbers] = []
        for hand in hands:
            sums = first.unpack(shared + _weigh(first.weights, hand))
            for layer in others:
                inputs = zip(layer.weights, sums, strict=True)
                weighed = [weights * (x // _WEIGHT_SCALE) for weights, x in inputs if x > 0]
                sums = layer.unpack(sum(weighed, layer.biases))
            outputs.append([x / (_WEIGHT_SCALE * _INPUT_SCALE) for x in sums])
        return outputs

    @cached_property
    def _packed(self) -> list[_PackedLayer]:
        return list(map(_PackedLayer, self.layers))


def _weigh(weights: Sequence[int], inputs: Numbers) -> int:
    return sum([w * int(x * _INPUT_SCALE) for w, x in zip(weights, inputs, strict=False) if x])


@cache
def model_of(package: str) -> Model:
    """The networks that ship with a variant, by name."""
    stored = files(package).joinpath("model.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[str, Network])
