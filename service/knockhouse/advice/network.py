"""The small neural networks behind every estimate. The scripts in tools/training fit them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from math import dist, hypot

import msgspec

Numbers = Sequence[float]
Layer = tuple[tuple[float, tuple[float, ...]], ...]  # Each unit's bias and weights.

# Given numbers that describe the table, and some for each of several hands: each hand's outputs.
Estimator = Callable[[Numbers, Sequence[Numbers]], Sequence[Numbers]]
Model = Mapping[str, Estimator]


class Network(msgspec.Struct, frozen=True, dict=True):
    """Rectified layers, then a linear one. The first takes a hand's numbers, then the table's."""

    layers: tuple[Layer, ...]

    def __call__(self, table: Numbers, hands: Sequence[Numbers]) -> list[Numbers]:
        first, *others = self._prepared
        outputs: list[Numbers] = []
        for hand in hands:
            sums = _weigh(first, tuple(map(float, (*hand, *table))))
            for layer in others:
                sums = _weigh(layer, tuple([x if x > 0.0 else 0.0 for x in sums]))
            outputs.append(sums)
        return outputs

    @cached_property
    def _prepared(self) -> list[Layer]:
        return [tuple((b + hypot(*w) ** 2 / 2, w) for b, w in layer) for layer in self.layers]


def _weigh(prepared: Layer, inputs: tuple[float, ...]) -> list[float]:
    # w·x = (|w|² + |x|² - |w - x|²) / 2. Python 3.11 has a distance in C, but no dot product.
    half = hypot(*inputs) ** 2 / 2
    return [base + half - 0.5 * (gap := dist(w, inputs)) * gap for base, w in prepared]


@cache
def model_of(package: str) -> Model:
    """The networks that ship with a variant, by name."""
    stored = files(package).joinpath("model.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[str, Network])
