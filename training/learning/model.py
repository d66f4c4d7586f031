"""The network of `search/network/inference.pyx` in floating point, for PyTorch to fit, and the way there and back."""

from __future__ import annotations

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from nippon.search import Network
from nippon.search.network import wrap
from nippon.search.network.inference import HEAD_UNITS, INPUT_COUNT, TRAIT_COUNT, layout

INPUT_ONE = 8
VP_PER_OUTPUT = 32
_ACTIVATION_TOP = 8
_SCALES = {
    "first": 256,
    "first_bias": 2048,
    "value": 2048,
    "policy": 2048,
    "prices": 2048,
    "outputs": 2048,
    "value_bias": 256 * 2048,
    "policy_bias": 256 * 2048,
}


class Model(nn.Module):
    """Inputs are centred for the optimiser's sake; `network` folds that into the first bias."""

    centre: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Parameter(torch.randn(INPUT_COUNT, width) * 0.06)
        self.first_bias = nn.Parameter(torch.full((width,), 0.1))
        self.value = nn.Parameter(torch.randn(2 * width, HEAD_UNITS) / math.sqrt(2 * width))
        self.policy = nn.Parameter(torch.randn(2 * width, HEAD_UNITS) / math.sqrt(2 * width))
        self.value_bias = nn.Parameter(torch.full((HEAD_UNITS,), 0.5))
        self.policy_bias = nn.Parameter(torch.full((HEAD_UNITS,), 0.5))
        self.prices = nn.Parameter(torch.zeros(TRAIT_COUNT, HEAD_UNITS))
        self.outputs = nn.Parameter(torch.randn(2, HEAD_UNITS) * 0.02)
        self.register_buffer("centre", torch.zeros(INPUT_COUNT))

    def forward(self, inputs: Tensor, promised: Tensor, mover: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Final VP by seat, the sharpness of the win, and the mover's trait prices, for games of one size."""
        seats = inputs.shape[1]
        sums = functional.linear(inputs / INPUT_ONE - self.centre, self.first.T, self.first_bias)
        own = functional.hardtanh(sums, 0, _ACTIVATION_TOP)
        units = torch.cat([own, (own.sum(1, keepdim=True) - own) / (seats - 1)], 2)
        outputs = _head(units, self.value, self.value_bias) @ self.outputs.T
        prices = _head(units[torch.arange(len(mover)), mover], self.policy, self.policy_bias) @ self.prices.T
        return promised + VP_PER_OUTPUT * outputs[..., 0], outputs[..., 1].mean(1).clamp(max=4).exp() / 8, prices

    @torch.no_grad()
    def centre_on(self, centre: Tensor) -> None:
        """Move the centre without changing what the model computes."""
        self.first_bias.add_((centre - self.centre) @ self.first)
        self.centre.copy_(centre)

    @torch.no_grad()
    def network(self) -> Network:
        width = len(self.first_bias)
        values: dict[str, Tensor] = dict(self.named_parameters())
        rounded_first = (self.first * _SCALES["first"]).round() / _SCALES["first"]
        values["first_bias"] = self.first_bias - self.centre @ rounded_first + 1 / 512  # so that shifting rounds
        for head in ("value", "policy"):
            values[head] = values[head].reshape(width, 2, HEAD_UNITS).transpose(1, 2)
            values[f"{head}_bias"] = values[f"{head}_bias"] + 1 / 512
        payload = b""
        for name, kind, _ in layout(width):
            limits = np.iinfo(kind)
            scaled = (values[name].double() * _SCALES[name]).round().clamp(limits.min, limits.max)
            payload += scaled.numpy().astype(kind).tobytes()
        return wrap(width, payload)

    @staticmethod
    @torch.no_grad()
    def of(network: Network) -> Model:
        width, payload, offset = network._weights.width, network._payload, 0
        model = Model(width)
        for name, kind, shape in layout(width):
            array = np.frombuffer(payload, kind, math.prod(shape), offset).reshape(shape)
            offset += array.nbytes
            values = torch.from_numpy(array / _SCALES[name])
            if name in ("value", "policy"):
                values = values.transpose(1, 2).reshape(2 * width, HEAD_UNITS)
            model.get_parameter(name).copy_(values - name.endswith("_bias") / 512)
        return model


def _head(units: Tensor, weights: Tensor, bias: Tensor) -> Tensor:
    active = functional.linear(units, weights.T, bias).relu()
    return functional.pad(active[..., :-1], (0, 1), value=1.0)
