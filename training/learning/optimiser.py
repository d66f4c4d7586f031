"""Adam, along the principal axes of what the wide layers read.

Their inputs are strongly correlated, and along the plain axes the few strong directions drown all others. This is the
input half of SOAP (Vyas and others, 2024).
"""

import torch
from torch import Tensor

from nippon.search.network.weights import FORMAT
from nippon.training.learning.model import HEADS, Model

_STEPS_BETWEEN_AXES = 400
_WARM_UP_STEPS = 60
_LEAST_VARIANCE = 0.03
_WEIGHT_DECAY = 0.02
_LARGEST_GRADIENT = 5.0


class Optimiser:
    """It keeps nothing that a few steps would not restore, so a checkpoint leaves it out."""

    def __init__(self, model: Model, precision: torch.dtype) -> None:
        self.model, self.precision, self.steps = model, precision, 0
        self.moves = {name: torch.zeros_like(model.get_parameter(name)) for name in ("first", *HEADS)}
        plain = [values for name, values in model.named_parameters() if name not in self.moves]
        self.adam = torch.optim.AdamW(
            [*plain, *self.moves.values()], betas=(0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True
        )
        self.axes: dict[str, Tensor] = {}

    @property
    def needs_axes(self) -> bool:
        return self.steps % _STEPS_BETWEEN_AXES == 0

    @torch.no_grad()
    def find_axes(self, inputs: Tensor) -> None:
        """From a row for each of some thousand seats."""
        of_units = self._axes_of(self.model.units(inputs))
        self.axes = dict.fromkeys(HEADS, of_units)
        self.axes["first"] = self._axes_of(inputs / FORMAT.input_one - self.model.centre)
        for move in self.moves.values():
            if state := self.adam.state.get(move):
                state["exp_avg"].zero_()  # an axis may have turned round

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / _WARM_UP_STEPS)
        self.adam.param_groups[0]["lr"] = rate
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), _LARGEST_GRADIENT)
        for name, move in self.moves.items():
            gradient = self.model.get_parameter(name).grad
            assert gradient is not None
            move.grad = self._product(self.axes[name].T, gradient)
        self.adam.step()
        for name, move in self.moves.items():
            self.model.get_parameter(name).mul_(1 - rate * _WEIGHT_DECAY).add_(self._product(self.axes[name], move))
            move.zero_()
        self.model.zero_grad()

    def _axes_of(self, rows: Tensor) -> Tensor:
        """The weaker an axis, the longer."""
        variances, axes = torch.linalg.eigh((rows.T @ rows).double() / len(rows))
        scaled: Tensor = axes * (variances.clamp(min=0) + _LEAST_VARIANCE) ** -0.25
        return scaled.to(self.precision)

    def _product(self, axes: Tensor, values: Tensor) -> Tensor:
        """A head has two blocks of rows."""
        blocks = values.to(self.precision).view(-1, len(axes), values.shape[1])
        return torch.cat([axes @ block for block in blocks]).float()
