"""Adam, along the principal axes of what the wide layers read.

Their inputs are strongly correlated, and along the plain axes the few strong directions drown all others. This is the
input half of SOAP (Vyas and others, 2024).
"""

import math

import numpy as np

from nippon.training.learning.model import HEADS, Array, Arrays, Model

_STEPS_BETWEEN_AXES = 400
_WARM_UP_STEPS = 60
_LEAST_VARIANCE = 0.03
_WEIGHT_DECAY = 0.02
_LARGEST_GRADIENT = 5.0
_MEAN_MEMORY, _SQUARE_MEMORY = 0.9, 0.99
_LEAST_SQUARE = 1e-16  # it also keeps the squares from becoming subnormal, which is slow


class Optimiser:
    """It keeps nothing that a few steps would not restore, so a checkpoint leaves it out."""

    def __init__(self, model: Model) -> None:
        self.model, self.steps = model, 0
        self.means = {name: np.zeros_like(values) for name, values in model.weights.items()}
        self.squares = {name: np.zeros_like(values) for name, values in model.weights.items()}
        self.axes: Arrays = {}

    @property
    def needs_axes(self) -> bool:
        return self.steps % _STEPS_BETWEEN_AXES == 0

    def find_axes(self, inputs: Array) -> None:
        """From a row for each of some thousand seats."""
        centred = self.model.centred(inputs)
        self.axes = {"first": _axes_of(centred), **dict.fromkeys(HEADS, _axes_of(self.model.units(centred)))}
        for name in self.axes:
            self.means[name][:] = 0  # an axis may have turned round

    def step(self, gradients: Arrays, rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / _WARM_UP_STEPS)
        length = math.sqrt(sum(float(np.vdot(each, each)) for each in gradients.values()))
        clipping = _LARGEST_GRADIENT / max(length, _LARGEST_GRADIENT)
        unbiasing = math.sqrt(1 - _SQUARE_MEMORY**self.steps) / (1 - _MEAN_MEMORY**self.steps)
        for name, weights in self.model.weights.items():
            axes, mean, square = self.axes.get(name), self.means[name], self.squares[name]
            gradient = clipping * (gradients[name] if axes is None else _along(axes.T, gradients[name]))
            mean += (1 - _MEAN_MEMORY) * (gradient - mean)
            square += (1 - _SQUARE_MEMORY) * (gradient * gradient + _LEAST_SQUARE - square)
            move = rate * unbiasing * mean / np.sqrt(square)
            weights *= 1 - rate * _WEIGHT_DECAY
            weights -= move if axes is None else _along(axes, move)


def _axes_of(rows: Array) -> Array:
    """The weaker an axis, the longer."""
    variances, axes = np.linalg.eigh((rows.T @ rows).astype(float) / len(rows))
    scaled: Array = axes * (variances.clip(0) + _LEAST_VARIANCE) ** -0.25
    return scaled.astype(rows.dtype)


def _along(axes: Array, values: Array) -> Array:
    """A head has two blocks of rows."""
    blocks: Array = axes @ values.reshape(-1, len(axes), values.shape[1])
    return blocks.reshape(values.shape)
