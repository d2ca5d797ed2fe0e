"""Fitting a network for the service to run."""

from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from knockhouse.advice.network import Network

CHANCES = 2  # Unless told otherwise, this many outputs are log odds; the others are units.


class Learner:
    """Answers as a `Network` does, and can be improved."""

    def __init__(
        self, sizes: list[int], generator: np.random.Generator, chances: int = CHANCES
    ) -> None:
        self.generator, self.chances = generator, chances
        self.weights = [
            generator.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self.weights[-1] *= 0.1
        self.biases = [np.full(outputs, 0.05, np.float32) for outputs in sizes[1:]]

    def __call__(self, table, hands):
        return self.outputs(np.array([hand + table for hand in hands], np.float32)).tolist()

    def outputs(self, inputs):
        """The last axis of `inputs` is one question."""
        answers = self._forward(inputs.reshape(-1, inputs.shape[-1]))[-1]
        return answers.reshape(*inputs.shape[:-1], answers.shape[-1])

    def _forward(self, inputs):
        values = [inputs]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            values.append(np.maximum(values[-1] @ weights + biases, 0))
        return [*values, values[-1] @ self.weights[-1] + self.biases[-1]]

    def fit(self, inputs, targets, steps: int, rate: float, batch: int = 256) -> None:
        """Adam with weight decay, at a rate that falls to nothing. A target of NaN is unknown."""
        parameters = self.weights + self.biases
        means = [np.zeros_like(p) for p in parameters]
        squares = [np.zeros_like(p) for p in parameters]
        for step in range(1, steps + 1):
            rows = self.generator.integers(len(inputs), size=batch)
            gradients = self._gradients(inputs[rows].astype(np.float32), targets[rows])
            pace = rate * min(step / 50, 1 - step / steps)
            for p, gradient, mean, square in zip(
                parameters, gradients, means, squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += max(0.01, 1 / step) * (gradient * gradient - square)
                p -= pace * (mean / (np.sqrt(square) + 1e-6) + 0.02 * p)

    def _gradients(self, inputs, targets):
        *values, outputs = self._forward(inputs)
        outputs[:, : self.chances] = 0.5 + 0.5 * np.tanh(outputs[:, : self.chances] / 2)
        error = np.where(np.isnan(targets), np.float32(0), outputs - targets) / len(inputs)
        # A chance varies less than a count does, and would otherwise be neglected.
        error[:, : self.chances] *= 3
        for_weights, for_biases = [], []
        for value, weights in zip(values[::-1], self.weights[::-1], strict=True):
            for_weights.insert(0, value.T @ error)
            for_biases.insert(0, error.sum(axis=0))
            error = (error @ weights.T) * (value > 0)
        return for_weights + for_biases

    def network(self) -> Network:
        def rounded(numbers):
            return tuple(round(number, 4) for number in numbers.tolist())

        return Network(
            tuple(
                tuple(zip(rounded(biases), map(rounded, weights.T), strict=True))
                for weights, biases in zip(self.weights, self.biases, strict=True)
            )
        )


def model_path(variant: str) -> Path:
    return Path(str(files(f"knockhouse.variants.{variant}"))) / "model.json"


def save(learners: dict[str, Learner], path: Path) -> None:
    networks = {name: learner.network() for name, learner in learners.items()}
    path.write_bytes(msgspec.json.encode(networks) + b"\n")
