"""The network of `search/network/inference.pyx` in floating point, for PyTorch to fit, and the way there and back."""

from __future__ import annotations

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from nippon.search import Network
from nippon.search.network import unwrap, wrap
from nippon.search.network.weights import FORMAT, layout

_ROUNDING = 0.5 / FORMAT.activation_one  # in each bias of a network, so that its shifts round to the nearest


class Model(nn.Module):
    """Inputs are centred for the optimiser's sake; `network` folds that into the first bias."""

    centre: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Parameter(torch.randn(FORMAT.inputs, width) * 0.06)
        self.first_bias = nn.Parameter(torch.full((width,), 0.1))
        self.value = nn.Parameter(torch.randn(2 * width, FORMAT.head_width) / math.sqrt(2 * width))
        self.policy = nn.Parameter(torch.randn(2 * width, FORMAT.head_width) / math.sqrt(2 * width))
        self.value_bias = nn.Parameter(torch.full((FORMAT.head_width,), 0.5))
        self.policy_bias = nn.Parameter(torch.full((FORMAT.head_width,), 0.5))
        self.prices = nn.Parameter(torch.zeros(FORMAT.traits, FORMAT.head_width))
        self.outputs = nn.Parameter(torch.randn(2, FORMAT.head_width) * 0.02)
        self.register_buffer("centre", torch.zeros(FORMAT.inputs))

    def forward(self, inputs: Tensor, promised: Tensor, mover: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Final VP by seat, the sharpness of the win, and the mover's trait prices, for games of one size."""
        seats = inputs.shape[1]
        sums = functional.linear(inputs / FORMAT.input_one - self.centre, self.first.T, self.first_bias)
        own = functional.hardtanh(sums, 0, FORMAT.activation_limit)
        units = torch.cat([own, (own.sum(1, keepdim=True) - own) / (seats - 1)], 2)
        outputs = _head(units, self.value, self.value_bias) @ self.outputs.T
        prices = _head(units[torch.arange(len(mover)), mover], self.policy, self.policy_bias) @ self.prices.T
        extra_vp, log_sharpness = outputs.unbind(2)
        sharpness = log_sharpness.mean(1).clamp(max=FORMAT.most_log_sharpness).exp() / FORMAT.vp_per_odds
        return promised + FORMAT.vp_per_output * extra_vp, sharpness, prices

    @torch.no_grad()
    def centre_on(self, centre: Tensor) -> None:
        """Move the centre without changing what the model computes."""
        self.first_bias.add_((centre - self.centre) @ self.first)
        self.centre.copy_(centre)

    @torch.no_grad()
    def network(self) -> Network:
        width = len(self.first_bias)
        values: dict[str, Tensor] = dict(self.named_parameters())
        first_one = next(array.one for array in layout(width) if array.name == "first")
        rounded_first = (self.first * first_one).round() / first_one
        values["first_bias"] = self.first_bias - self.centre @ rounded_first + _ROUNDING
        for head in ("value", "policy"):
            values[head] = values[head].reshape(width, 2, FORMAT.head_width).transpose(1, 2)
            values[f"{head}_bias"] = values[f"{head}_bias"] + _ROUNDING
        payload = b""
        for name, kind, _, one in layout(width):
            limits = np.iinfo(kind)
            scaled = (values[name].double() * one).round().clamp(limits.min, limits.max)
            payload += scaled.numpy().astype(kind).tobytes()
        return wrap(width, payload)

    @staticmethod
    @torch.no_grad()
    def of(network: Network) -> Model:
        width, payload = unwrap(network)
        model, offset = Model(width), 0
        for name, kind, shape, one in layout(width):
            array = np.frombuffer(payload, kind, math.prod(shape), offset).reshape(shape)
            offset += array.nbytes
            values = torch.from_numpy(array / one)
            if name in ("value", "policy"):
                values = values.transpose(1, 2).reshape(2 * width, FORMAT.head_width)
            model.get_parameter(name).copy_(values - (_ROUNDING if name.endswith("_bias") else 0))
        return model


def _head(units: Tensor, weights: Tensor, bias: Tensor) -> Tensor:
    active = functional.linear(units, weights.T, bias).relu()
    return functional.pad(active[..., :-1], (0, 1), value=1.0)
