"""The small neural networks behind every estimate. The scripts in tools/training fit them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = Sequence[float]
Layer = tuple[tuple[float, tuple[float, ...]], ...]  # Each unit's bias and weights.

# Given numbers that describe the table, and some for each of several hands: each hand's outputs.
Estimator = Callable[[Numbers, Sequence[Numbers]], Sequence[Numbers]]
Model = Mapping[str, Estimator]


# Sums are worked out in whole numbers, so that a seeded game is the same on every processor. A
# weight has four decimal places, and so is exact. An input is good to eleven. That leaves room in
# 64 bits for a sum of up to 13,000.
_WEIGHT_SCALE = 10**4
_INPUT_SCALE = 2**36
_Whole = NDArray[np.int64]


class Network(msgspec.Struct, frozen=True, dict=True):
    """Rectified layers, then a linear one. The first takes a hand's numbers, then the table's."""

    layers: tuple[Layer, ...]

    def __call__(self, table: Numbers, hands: Sequence[Numbers]) -> list[Numbers]:
        if not hands:
            return []
        inputs = np.array([[*hand, *table] for hand in hands], float)
        (weights, biases), *others = self._matrices
        sums = (inputs * _INPUT_SCALE).astype(np.int64) @ weights + biases
        for weights, biases in others:
            sums = (np.maximum(sums, 0) // _WEIGHT_SCALE) @ weights + biases
        outputs: list[Numbers] = (sums / (_WEIGHT_SCALE * _INPUT_SCALE)).tolist()
        return outputs

    @cached_property
    def _matrices(self) -> list[tuple[_Whole, _Whole]]:
        """Each layer's weights, with a column for each unit, and its biases."""
        units = [zip(*layer, strict=True) for layer in self.layers]
        return [(_scaled(weights).T, _scaled(biases) * _INPUT_SCALE) for biases, weights in units]


def _scaled(weights: ArrayLike) -> _Whole:
    return np.array(np.rint(np.multiply(weights, _WEIGHT_SCALE)), np.int64)


@cache
def model_of(package: str) -> Model:
    """The networks that ship with a variant, by name."""
    stored = files(package).joinpath("model.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[str, Network])
