"""Fits a model to the most recent samples."""

from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from nippon.search import Network
from nippon.search.network.weights import FORMAT
from nippon.training.learning.model import Model
from nippon.training.selfplay.games import Samples
from nippon.training.selfplay.player import SAMPLE, SCALES

T = TypeVar("T")

BATCH = 1024
_AVERAGING = 0.99
_LARGEST_GRADIENT = 5.0


class _Terms(NamedTuple, Generic[T]):
    """The parts of the loss."""

    lead: T  # the squared error of the VP, each seat's against the others'
    win: T  # cross-entropies
    policy: T
    level: T  # the squared error of the seats' mean VP


_WEIGHTS = _Terms(lead=1 / 5**2, win=0.5, policy=1.0, level=1 / 20**2)


class Losses(NamedTuple):
    lead: float  # the root mean square error, in VP
    win: float  # cross-entropies
    policy: float


class Window:
    """The latest samples of one number of players."""

    def __init__(self, capacity: int) -> None:
        self.rows = np.empty((capacity, SAMPLE.itemsize), np.uint8)  # NumPy copies plain bytes much faster
        self.added = 0

    def add(self, samples: Samples) -> None:
        places = np.arange(self.added, self.added + len(samples)) % len(self.rows)
        self.rows[places] = samples.view(np.uint8).reshape(-1, SAMPLE.itemsize)
        self.added += len(samples)

    def batch(self, generator: np.random.Generator, size: int) -> Samples:
        """Early on, only the newer part: the network that played the rest is long outgrown."""
        ages = generator.integers(0, min(len(self.rows), self.added, 5 * BATCH + self.added // 4), size)
        return self.rows.take((self.added - 1 - ages) % len(self.rows), axis=0).view(SAMPLE)[:, 0]


class Learner:
    """What plays is a running average of the fitted weights, which is much steadier than they are."""

    def __init__(self, model: Model, window: int, seed: int) -> None:
        self.model = model
        averaging = get_ema_multi_avg_fn(_AVERAGING)  # type: ignore[no-untyped-call]
        self.average = AveragedModel(model, multi_avg_fn=averaging, use_buffers=True)
        self.optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), weight_decay=0.02, fused=True)
        self.windows = {seats: Window(window // 2) for seats in (2, 3, 4)}
        self.generator = np.random.default_rng(seed)

    def add(self, samples: Samples) -> None:
        if not self.model.centre.any():
            self.model.centre_on(torch.from_numpy(samples["inputs"][:, :2].mean((0, 1)) / FORMAT.input_one).float())
        for seats, window in self.windows.items():
            window.add(samples[samples["seats"] == seats])

    def fit(self, steps: int, rate: float) -> Losses:
        for group in self.optimiser.param_groups:
            group["lr"] = rate
        added = sum(window.added for window in self.windows.values())
        sizes = {seats: BATCH * window.added // added for seats, window in self.windows.items()}
        totals = torch.zeros(len(_WEIGHTS))
        for step in range(steps):
            batches = [self.windows[seats].batch(self.generator, size) for seats, size in sizes.items() if size]
            losses = torch.stack(self._losses(batches))
            self.optimiser.zero_grad()
            (losses @ torch.tensor(_WEIGHTS)).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), _LARGEST_GRADIENT)
            self.optimiser.step()
            if step % 2 == 0:
                self.average.update_parameters(self.model)
            totals += losses.detach()
        means = _Terms(*(totals / max(1, steps)).tolist())
        return Losses(means.lead**0.5, means.win, means.policy)

    def network(self) -> Network:
        assert isinstance(self.average.module, Model)
        return self.average.module.network()

    def state(self) -> dict[str, Any]:
        return {name: getattr(self, name).state_dict() for name in ("model", "average", "optimiser")}

    def restore(self, state: dict[str, Any]) -> None:
        for name in ("model", "average", "optimiser"):
            getattr(self, name).load_state_dict(state[name])

    def _losses(self, batches: list[Samples]) -> _Terms[Tensor]:
        leads, wins, levels, prices = [], [], [], []
        for batch in batches:
            seats = int(batch["seats"][0])
            inputs, promised, target, won = (
                _field(batch[name][:, :seats]) for name in ("inputs", "promised", "vp", "won")
            )
            vp, sharpness, price = self.model(inputs, promised, _field(batch["mover"]).long())
            error = vp - target
            level = error.mean(1, keepdim=True)
            leads.append(2 * (error - level).square().mean(1))
            levels.append(level.square())
            # The result teaches only the sharpness: as a target for the VP it is far too noisy.
            wins.append(-(won / SCALES.whole_win * (vp.detach() * sharpness[:, None]).log_softmax(1)).sum(1))
            prices.append(price)
        policy = _policy_loss(torch.cat(prices), batches)
        return _Terms(torch.cat(leads).mean(), torch.cat(wins).mean(), policy, torch.cat(levels).mean())


def _field(values: np.ndarray[Any, Any]) -> Tensor:
    return torch.from_numpy(values.astype(np.float32))


def _policy_loss(prices: Tensor, batches: list[Samples]) -> Tensor:
    """Cross-entropy over each choice's options, summed over a turn's choices."""
    kinds, amounts, choice, share = (
        np.concatenate([batch[name] for batch in batches]) for name in ("kinds", "amounts", "choice", "share")
    )
    rows, options = np.nonzero(choice != SCALES.no_choice)
    places = torch.from_numpy(kinds[rows, options] + rows[:, None] * prices.shape[1])
    chosen = prices.flatten().gather(0, places.flatten()).view(places.shape)
    logits = (chosen * _field(amounts[rows, options])).sum(1) / FORMAT.input_one
    groups = torch.from_numpy(rows * SCALES.no_choice + choice[rows, options])
    empty = torch.zeros(len(prices) * SCALES.no_choice)
    logits = logits - empty.scatter_reduce(0, groups, logits.detach(), "amax", include_self=False)[groups]
    totals = empty.index_add(0, groups, logits.exp()).gather(0, groups)
    return -(_field(share[rows, options]) / SCALES.whole_share * (logits - totals.log())).sum() / len(prices)
