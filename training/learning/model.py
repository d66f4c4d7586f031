"""The network of `search/network/inference.pyx` in floating point, for PyTorch to fit, and the way there and back."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from nippon.search.network.file import Subnet
from nippon.search.network.weights import FORMAT, layout

HEADS = ("value", "policy", "source")  # each has a row for every unit of a seat, then for those of the others' mean
_IN_PAIRS = (*HEADS, "mixer")
_ROUNDING = 0.5 / FORMAT.activation_one  # in each bias of a network, so that its shifts round to the nearest


class Prediction(NamedTuple):
    vp: Tensor  # by seat
    sharpness: Tensor
    prices: Tensor  # of the mover's traits
    sources: Tensor  # the VP of one seat beyond those promised


class Model(nn.Module):
    """Inputs are centred for the optimiser's sake; `subnet` folds that into the first bias."""

    centre: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        head = FORMAT.head_width
        self.first = nn.Parameter(torch.randn(FORMAT.inputs, width) * 0.03)
        self.first_bias = nn.Parameter(torch.zeros(width))
        self.value, self.policy, self.source = (_random(2 * width, head) for _ in HEADS)
        self.value_bias, self.policy_bias, self.source_bias = (nn.Parameter(torch.full((head,), 0.5)) for _ in HEADS)
        self.mixer = _random(FORMAT.neighbours * head, head)
        self.prices = nn.Parameter(torch.zeros(FORMAT.traits, head))
        self.outputs = nn.Parameter(torch.randn(2, head) * 0.02)
        self.mixer_outputs = nn.Parameter(torch.zeros(2, head))
        self.source_outputs = nn.Parameter(torch.zeros(FORMAT.sources, head))
        self.register_buffer("centre", torch.zeros(FORMAT.inputs))

    @property
    def width(self) -> int:
        return len(self.first_bias)

    def units(self, inputs: Tensor, precision: torch.dtype = torch.float32) -> Tensor:
        """Only whole numbers are taken off the inputs, which even 16 bits then hold exactly."""
        whole = (self.centre * FORMAT.input_one).round()
        bias = self.first_bias - (self.centre - whole / FORMAT.input_one) @ self.first
        centred = inputs.to(precision, copy=True).sub_(whole.to(precision))
        sums = functional.linear(centred, (self.first / FORMAT.input_one).to(precision).T, bias.to(precision))
        return functional.hardtanh(sums, 0, FORMAT.activation_limit)

    def forward(self, units: Tensor, promised: Tensor, mover: Tensor, source_seat: Tensor) -> Prediction:
        """For games of one size."""
        games, seats = torch.arange(len(units)), units.shape[1]
        halves = [half for name in HEADS for half in self.get_parameter(name).chunk(2)]
        sums = (units @ torch.cat(halves, 1).to(units.dtype)).float().view(len(units), seats, len(HEADS), 2, -1)
        own, for_others = sums.unbind(3)
        value, policy, source = (own + (for_others.sum(1, keepdim=True) - for_others) / (seats - 1)).unbind(2)
        head = _activated(value + self.value_bias)
        mixed = _activated(torch.cat([head, head.roll(-1, 1), head.roll(1, 1)], 2) @ self.mixer)
        extra_vp, log_sharpness = (head @ self.outputs.T + mixed @ self.mixer_outputs.T).unbind(2)
        return Prediction(
            vp=promised + FORMAT.vp_per_output * extra_vp,
            sharpness=log_sharpness.mean(1).clamp(max=FORMAT.most_log_sharpness).exp() / FORMAT.vp_per_odds,
            prices=_activated(policy[games, mover] + self.policy_bias) @ self.prices.T,
            sources=FORMAT.vp_per_output
            * (_activated(source[games, source_seat] + self.source_bias) @ self.source_outputs.T),
        )

    @torch.no_grad()
    def centre_on(self, centre: Tensor) -> None:
        """Move the centre without changing what the model computes."""
        self.first_bias.add_((centre - self.centre) @ self.first)
        self.centre.copy_(centre)

    @torch.no_grad()
    def take_over(self, state: Mapping[str, Tensor]) -> None:
        """Compute what a narrower model does, or one of format 1. What it lacks starts at random, to no effect."""
        width = len(state["first_bias"])
        self.first[:, :width] = 0
        for name, values in state.items():
            own = self.state_dict()[name]
            if name in HEADS:
                own, values = own.zero_().view(2, self.width, -1), values.view(2, width, -1)
            own[tuple(map(slice, values.shape))] = values

    @torch.no_grad()
    def subnet(self) -> Subnet:
        values: dict[str, Tensor] = dict(self.named_parameters())
        first_one = next(array.one for array in layout(self.width) if array.name == "first")
        values["first_bias"] = self.first_bias - self.centre @ ((self.first * first_one).round() / first_one)
        payload = b""
        for name, kind, _, one in layout(self.width):
            array = values[name].double() + _ROUNDING * name.endswith("_bias")
            if name in _IN_PAIRS:
                array = array.reshape(-1, 2, FORMAT.head_width).transpose(1, 2)
            limits = np.iinfo(kind)
            scaled = (array * one).round().clamp(limits.min, limits.max) * _is_used(name, values)
            payload += scaled.numpy().astype(kind).tobytes()
        return Subnet(self.width, payload)

    @staticmethod
    def of(subnet: Subnet, width: int | None = None) -> Model:
        state, offset = {}, 0
        for name, kind, shape, one in layout(subnet.width):
            array = np.frombuffer(subnet.payload, kind, math.prod(shape), offset).reshape(shape)
            offset += array.nbytes
            values = torch.from_numpy(array / one - _ROUNDING * name.endswith("_bias")).float()
            state[name] = values.transpose(1, 2).reshape(-1, FORMAT.head_width) if name in _IN_PAIRS else values
        model = Model(width or subnet.width)
        model.take_over({name: values for name, values in state.items() if _is_used(name, state)})
        return model


def _is_used(name: str, values: Mapping[str, Tensor]) -> bool:
    """A layer that nothing reads is stored as zeros, from which it could never learn."""
    layer = name.partition("_")[0]
    return layer not in ("mixer", "source") or bool(values[f"{layer}_outputs"].any())


def _random(inputs: int, units: int) -> nn.Parameter:
    return nn.Parameter(torch.randn(inputs, units) / math.sqrt(inputs))


def _activated(sums: Tensor) -> Tensor:
    return functional.pad(sums[..., :-1].relu(), (0, 1), value=1.0)
