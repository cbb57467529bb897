"""Fits one network to a stream of examples, by Adam on the cross-entropy."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Array = NDArray[np.float64]
Layers = list[list[list[float]]]

HIDDEN = (48, 16)  # the units in each hidden layer of a new network
MEMORY = 40_000  # the latest examples, from which batches are drawn
BATCH = 128
REUSE = 1.5  # how often an example is drawn, on average
DECAY = 0.01  # of the weights, in proportion to the learning rate


class Example(NamedTuple):
    inputs: Sequence[float]
    known: float
    """The log-odds that the network's output is added to."""
    score: float


class Learner:
    """Works on inputs that are scaled as the `first` examples suggest. `layers` takes raw ones."""

    def __init__(self, layers: Layers | None, first: Sequence[Example], seed: int) -> None:
        inputs = np.array([example.inputs for example in first], float)
        self._centre, self._scale = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.5)
        self._random, self._steps = np.random.default_rng(seed), 0
        self._examples: deque[Example] = deque(maxlen=MEMORY)
        if layers is None:
            self._layers = [
                self._random.normal(0, 0.7 / np.sqrt(fed), (units, fed + 1))
                for fed, units in pairwise((inputs.shape[1], *HIDDEN, 1))
            ]
            self._layers[-1] /= 10
        else:
            self._layers = [np.array(layer) for layer in layers]
            self._layers[0][:, -1] += self._layers[0][:, :-1] @ self._centre
            self._layers[0][:, :-1] *= self._scale
        self._moments = [np.zeros((2, *layer.shape)) for layer in self._layers]

    def layers(self) -> Layers:
        first = self._layers[0].copy()
        first[:, :-1] /= self._scale
        first[:, -1] -= first[:, :-1] @ self._centre
        return [layer.round(6).tolist() for layer in (first, *self._layers[1:])]

    def learn(self, examples: Sequence[Example], rate: float) -> None:
        self._examples += examples
        for _ in range(int(np.ceil(REUSE * len(examples) / BATCH))):
            drawn = self._random.integers(len(self._examples), size=BATCH)
            self._step(self._gradients([self._examples[place] for place in drawn]), rate)

    def _gradients(self, batch: list[Example]) -> list[Array]:
        inputs, known, scores = (np.array(column, float) for column in zip(*batch, strict=True))
        units, fed = (inputs - self._centre) / self._scale, []
        for layer in self._layers:
            fed.append(np.column_stack([units, np.ones(len(batch))]))
            sums = fed[-1] @ layer.T
            units = np.maximum(sums, 0)
        errors, gradients = (expit(known + sums[:, 0]) - scores)[:, None], []
        for layer, below in zip(self._layers[::-1], fed[::-1], strict=True):
            gradients.append(errors.T @ below)
            errors = (errors @ layer * (below > 0))[:, :-1]
        return gradients[::-1]

    def _step(self, gradients: list[Array], rate: float) -> None:
        self._steps += 1
        rate *= np.sqrt(1 - 0.999**self._steps) * min(1, self._steps / 200)
        for layer, gradient, moments in zip(self._layers, gradients, self._moments, strict=True):
            moments[0] += 0.1 * (gradient - moments[0])
            moments[1] += 0.001 * (gradient**2 - moments[1])
            layer -= rate * (moments[0] / (np.sqrt(moments[1]) + 1e-5) + DECAY * layer)
