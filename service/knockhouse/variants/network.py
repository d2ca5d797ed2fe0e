"""The small neural networks behind every estimate. The scripts in tests/training fit them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from operator import mul

import msgspec

from knockhouse.shapes import Value

Numbers = Sequence[float]
Layer = tuple[tuple[float, tuple[float, ...]], ...]  # Each unit's bias and weights.

# Given numbers that describe the table, and some for each of several hands: each hand's outputs.
Estimator = Callable[[Numbers, Sequence[Numbers]], Sequence[Numbers]]
Model = Mapping[str, Estimator]


class Network(Value, frozen=True):
    """Rectified layers, then a linear one. The first takes a hand's numbers, then the table's."""

    layers: tuple[Layer, ...]

    def __call__(self, table: Numbers, hands: Sequence[Numbers]) -> list[Numbers]:
        first, *others = self.layers
        # The table's share of the first layer is the same for every hand.
        first_for_table = [(sum(map(mul, w[-len(table) :], table), b), w) for b, w in first]
        outputs: list[Numbers] = []
        for hand in hands:
            sums = [sum(map(mul, w, hand), b) for b, w in first_for_table]
            for layer in others:
                active = [x if x > 0.0 else 0.0 for x in sums]
                sums = [sum(map(mul, w, active), b) for b, w in layer]
            outputs.append(sums)
        return outputs


@cache
def model_of(package: str) -> Model:
    """The networks that ship with a variant, by name."""
    stored = files(package).joinpath("model.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[str, Network])
