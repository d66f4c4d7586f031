"""The network of `search/network/inference.pyx` in floating point, its gradients, and the way there and back."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nippon.search.network.file import Subnet
from nippon.search.network.weights import FORMAT, layout

Array = NDArray[Any]
Arrays = dict[str, Array]

HEADS = ("value", "policy", "source")  # each has a row for every unit of a seat, then for those of the others' mean
_IN_PAIRS = (*HEADS, "mixer")
_ROUNDING = 0.5 / FORMAT.activation_one  # in each bias of a network, so that its shifts round to the nearest
_NEIGHBOURS = (0, -1, 1)  # how far the seats are rolled: a seat's own head, the next seat's and the one's before


class Prediction(NamedTuple):
    vp: Array  # by seat
    sharpness: Array
    prices: Array  # of the mover's traits
    sources: Array  # the VP of one seat beyond those promised


Backward = Callable[[Prediction], Arrays]
"""From a loss's gradient by each part of a prediction to its gradient by each of the weights."""


class Model:
    """Inputs are centred for the optimiser's sake; `subnet` folds that into the first bias."""

    def __init__(self, width: int, seed: int = 0) -> None:
        head, generator = FORMAT.head_width, np.random.default_rng(seed)
        mixed = FORMAT.neighbours * head
        weights = {
            "first": generator.normal(0, 0.03, (FORMAT.inputs, width)),
            "first_bias": np.zeros(width),
            **{name: generator.normal(0, (2 * width) ** -0.5, (2 * width, head)) for name in HEADS},
            **{f"{name}_bias": np.full(head, 0.5) for name in HEADS},
            "mixer": generator.normal(0, mixed**-0.5, (mixed, head)),
            "prices": np.zeros((FORMAT.traits, head)),
            "outputs": generator.normal(0, 0.02, (2, head)),
            "mixer_outputs": np.zeros((2, head)),
            "source_outputs": np.zeros((FORMAT.sources, head)),
        }
        self.weights: Arrays = {name: values.astype(np.float32) for name, values in weights.items()}
        self.centre: Array = np.zeros(FORMAT.inputs, np.float32)

    @property
    def width(self) -> int:
        return len(self.weights["first_bias"])

    def centred(self, inputs: Array) -> Array:
        """A row for each seat."""
        rows: Array = np.multiply(inputs, 1 / FORMAT.input_one, dtype=self.centre.dtype).reshape(-1, FORMAT.inputs)
        rows -= self.centre
        return rows

    def units(self, centred: Array) -> Array:
        sums: Array = centred @ self.weights["first"]
        sums += self.weights["first_bias"]
        return np.clip(sums, 0, FORMAT.activation_limit, out=sums)

    def predict(self, inputs: Array, promised: Array, mover: Array, source_seat: Array) -> tuple[Prediction, Backward]:
        """For games of one size. `inputs` are by game, seat and input."""
        weights, (count, seats, _), games = self.weights, inputs.shape, np.arange(len(inputs))
        units = self.units(centred := self.centred(inputs))
        halves = np.concatenate([half for name in HEADS for half in np.split(weights[name], 2)], 1)
        sums = (units @ halves).reshape(count, seats, len(HEADS), 2, -1)
        heads = sums[:, :, :, 0] + _mean_of_the_others(sums[:, :, :, 1])
        value = _activated(heads[:, :, 0] + weights["value_bias"])
        policy = _activated(heads[games, mover, 1] + weights["policy_bias"])
        source = _activated(heads[games, source_seat, 2] + weights["source_bias"])
        beside = np.concatenate([np.roll(value, by, 1) for by in _NEIGHBOURS], 2)
        mixed = _activated(_times(beside, weights["mixer"]))
        outputs = _times(value, weights["outputs"].T) + _times(mixed, weights["mixer_outputs"].T)
        log_sharpness = outputs[:, :, 1].mean(1)
        prediction = Prediction(
            vp=promised + FORMAT.vp_per_output * outputs[:, :, 0],
            sharpness=np.exp(np.minimum(log_sharpness, FORMAT.most_log_sharpness)) / FORMAT.vp_per_odds,
            prices=policy @ weights["prices"].T,
            sources=FORMAT.vp_per_output * (source @ weights["source_outputs"].T),
        )

        def backward(by: Prediction) -> Arrays:
            by_outputs, by_heads = np.empty_like(outputs), np.zeros_like(heads)
            by_outputs[:, :, 0] = FORMAT.vp_per_output * by.vp
            is_free = log_sharpness < FORMAT.most_log_sharpness
            by_outputs[:, :, 1] = (by.sharpness * prediction.sharpness * is_free / seats)[:, None]
            by_mixed = _before_activation(_times(by_outputs, weights["mixer_outputs"]), mixed)
            by_beside = np.split(_times(by_mixed, weights["mixer"].T), len(_NEIGHBOURS), 2)
            by_value = _times(by_outputs, weights["outputs"])
            for part, rolled in zip(by_beside, _NEIGHBOURS, strict=True):
                by_value += np.roll(part, -rolled, 1)
            by_sources = FORMAT.vp_per_output * by.sources
            by_heads[:, :, 0] = _before_activation(by_value, value)
            by_heads[games, mover, 1] = _before_activation(by.prices @ weights["prices"], policy)
            by_heads[games, source_seat, 2] = _before_activation(by_sources @ weights["source_outputs"], source)
            by_sums = np.stack([by_heads, _mean_of_the_others(by_heads)], 3).reshape(len(units), -1)
            by_halves = np.split(units.T @ by_sums, 2 * len(HEADS), 1)
            by_units = by_sums @ halves.T
            by_units *= (units > 0) & (units < FORMAT.activation_limit)
            return {
                "first": centred.T @ by_units,
                "first_bias": by_units.sum(0),
                **{name: np.concatenate(by_halves[2 * index : 2 * index + 2]) for index, name in enumerate(HEADS)},
                **{f"{name}_bias": each for name, each in zip(HEADS, by_heads.sum((0, 1)), strict=True)},
                "mixer": _summed_products(beside, by_mixed),
                "prices": _summed_products(by.prices, policy),
                "outputs": _summed_products(by_outputs, value),
                "mixer_outputs": _summed_products(by_outputs, mixed),
                "source_outputs": _summed_products(by_sources, source),
            }

        return prediction, backward

    def centre_on(self, centre: Array) -> None:
        """Move the centre without changing what the model computes."""
        self.weights["first_bias"] += (centre - self.centre) @ self.weights["first"]
        self.centre[:] = centre

    def state(self) -> Arrays:
        return self.weights | {"centre": self.centre}

    @staticmethod
    def from_state(state: Mapping[str, Array], width: int = 0) -> Model:
        """It may be wider than the state, and have more layers. What is new starts at random, to no effect."""
        narrower = len(state["first_bias"])
        model = Model(width or narrower)
        model.weights["first"][:, :narrower] = 0
        for name, values in state.items():
            own, given = model.state()[name], values
            if name in HEADS:
                own[:] = 0
                own, given = own.reshape(2, model.width, -1), values.reshape(2, narrower, -1)
            own[tuple(map(slice, given.shape))] = given
        return model

    def subnet(self) -> Subnet:
        values = dict(self.weights)
        first_one = next(array.one for array in layout(self.width) if array.name == "first")
        values["first_bias"] = values["first_bias"] - self.centre @ ((values["first"] * first_one).round() / first_one)
        payload = b""
        for name, kind, _, one in layout(self.width):
            array = values[name].astype(float) + _ROUNDING * name.endswith("_bias")
            if name in _IN_PAIRS:
                array = array.reshape(-1, 2, FORMAT.head_width).swapaxes(1, 2)
            limits = np.iinfo(kind)
            payload += (
                ((array * one).round().clip(limits.min, limits.max) * _is_used(name, values)).astype(kind).tobytes()
            )
        return Subnet(self.width, payload)

    @staticmethod
    def of(subnet: Subnet, width: int = 0) -> Model:
        state, offset = {}, 0
        for name, kind, shape, one in layout(subnet.width):
            array = np.frombuffer(subnet.payload, kind, math.prod(shape), offset).reshape(shape)
            offset += array.nbytes
            values = array / one - _ROUNDING * name.endswith("_bias")
            state[name] = values.swapaxes(1, 2).reshape(-1, FORMAT.head_width) if name in _IN_PAIRS else values
        return Model.from_state({name: values for name, values in state.items() if _is_used(name, state)}, width)


def _is_used(name: str, values: Mapping[str, Array]) -> bool:
    """A layer that nothing reads is stored as zeros, from which it could never learn."""
    layer = name.partition("_")[0]
    return layer not in ("mixer", "source") or bool(values[f"{layer}_outputs"].any())


def _mean_of_the_others(by_seat: Array) -> Array:
    """It is its own transpose, so it serves for the gradient too."""
    means: Array = (by_seat.sum(1, keepdims=True) - by_seat) / (by_seat.shape[1] - 1)
    return means


def _times(rows: Array, matrix: Array) -> Array:
    """As one product. NumPy would make a small one for each game."""
    product: Array = rows.reshape(-1, len(matrix)) @ matrix
    return product.reshape(*rows.shape[:-1], -1)


def _summed_products(left: Array, right: Array) -> Array:
    product: Array = left.reshape(-1, left.shape[-1]).T @ right.reshape(-1, right.shape[-1])
    return product


def _activated(sums: Array) -> Array:
    """The last unit is always 1, which gives the next layer its bias."""
    units: Array = np.maximum(sums, 0)
    units[..., -1] = 1
    return units


def _before_activation(gradient: Array, units: Array) -> Array:
    gradient *= units > 0
    gradient[..., -1] = 0
    return gradient
