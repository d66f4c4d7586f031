"""Fits a model to the most recent samples."""

import copy
import timeit
from collections import defaultdict
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from nippon.search.network.weights import FORMAT
from nippon.training.learning.model import Model
from nippon.training.learning.optimiser import Optimiser
from nippon.training.selfplay.games import Samples
from nippon.training.selfplay.player import SAMPLE, SCALES

T = TypeVar("T")

BATCH = 1024
_AVERAGED_SHARE, _FEWEST_AVERAGED = 1 / 8, 100  # of the steps so far
_STEPS_BETWEEN_AVERAGES = 4


class _Terms(NamedTuple, Generic[T]):
    """The parts of the loss."""

    lead: T  # the squared error of the VP, each seat's against the others'
    win: T  # cross-entropies
    policy: T
    level: T  # the squared error of the seats' mean VP
    sources: T  # and of the VP from each source


_WEIGHTS = _Terms(lead=1 / 5**2, win=0.5, policy=1.0, level=1 / 20**2, sources=1 / 7**2)


class Losses(NamedTuple):
    lead: float  # the root mean square error, in VP
    win: float  # cross-entropies
    policy: float
    sources: float  # the root mean square error of a source's VP


class Window:
    """The latest samples of one number of players."""

    def __init__(self, capacity: int, recent_share: float) -> None:
        self.recent_share = recent_share
        self.rows = np.empty((capacity, SAMPLE.itemsize), np.uint8)  # NumPy copies plain bytes much faster
        self.added = 0

    def add(self, samples: Samples) -> None:
        places = np.arange(self.added, self.added + len(samples)) % len(self.rows)
        self.rows[places] = samples.view(np.uint8).reshape(-1, SAMPLE.itemsize)
        self.added += len(samples)

    def batch(self, generator: np.random.Generator, size: int) -> Samples:
        """Early on, only the newer part: the network that played the rest is long outgrown."""
        oldest = min(len(self.rows), self.added, 5 * BATCH + int(self.recent_share * self.added))
        ages = generator.integers(0, oldest, size)
        return self.rows.take((self.added - 1 - ages) % len(self.rows), axis=0).view(SAMPLE)[:, 0]


class Learner:
    """What plays is a running average of the fitted weights, which is much steadier than they are."""

    def __init__(self, model: Model, window: int, seed: int, recent_share: float = 0.6) -> None:
        self.model, self.average = model, copy.deepcopy(model)
        self.optimiser = Optimiser(model, _fastest_precision())
        self.windows: dict[int, Window] = defaultdict(lambda: Window(window, recent_share))
        self.generator = np.random.default_rng(seed)

    def add(self, samples: Samples) -> None:
        if not self.model.centre.any():
            centre = torch.from_numpy(samples["inputs"][:, :2].mean((0, 1)) / FORMAT.input_one).float()
            self.model.centre_on(centre)
            self.average.centre_on(centre)
        for seats in np.unique(samples["seats"]):
            self.windows[int(seats)].add(samples[samples["seats"] == seats])

    def fit(self, steps: int, rate: float) -> Losses:
        """Each batch is of one table size."""
        added = np.array([window.added for window in self.windows.values()])
        totals = torch.zeros(len(_WEIGHTS))
        for seats in self.generator.choice(list(self.windows), steps, p=added / added.sum()):
            if self.optimiser.needs_axes:
                rows = [window.batch(self.generator, 2 * BATCH)["inputs"][:, 0] for window in self.windows.values()]
                self.optimiser.find_axes(_field(np.concatenate(rows)))
            losses = torch.stack(_losses(self.model, self.windows[seats].batch(self.generator, BATCH), self.precision))
            (losses @ torch.tensor(_WEIGHTS)).backward()  # type: ignore[no-untyped-call]
            self.optimiser.step(rate)
            if self.optimiser.steps % _STEPS_BETWEEN_AVERAGES == 0:
                weight = _STEPS_BETWEEN_AVERAGES / (_FEWEST_AVERAGED + _AVERAGED_SHARE * self.optimiser.steps)
                for averaged, fitted in zip(self.average.parameters(), self.model.parameters(), strict=True):
                    averaged.data.lerp_(fitted.data, weight)
            totals += losses.detach()
        return _reported(totals / max(1, steps))

    @property
    def precision(self) -> torch.dtype:
        return self.optimiser.precision

    def state(self) -> dict[str, Any]:
        return {"model": self.model.state_dict(), "average": self.average.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self.model = Model(len(state["model"]["first_bias"]))
        self.average = copy.deepcopy(self.model)
        self.model.take_over(state["model"])
        self.average.take_over(state["average"])
        self.optimiser = Optimiser(self.model, self.precision)


@torch.no_grad()
def errors_on(model: Model, samples: Samples) -> Losses:
    sizes = [samples[samples["seats"] == seats] for seats in np.unique(samples["seats"])]
    batches = [size[first : first + BATCH] for size in sizes for first in range(0, len(size), BATCH)]
    losses = [torch.stack(_losses(model, batch, torch.float32)) * len(batch) for batch in batches]
    return _reported(torch.stack(losses).sum(0) / len(samples))


def _reported(means: Tensor) -> Losses:
    terms = _Terms(*means.tolist())
    return Losses(terms.lead**0.5, terms.win, terms.policy, terms.sources**0.5)


def _fastest_precision() -> torch.dtype:
    """A processor multiplies 16-bit floats twice as fast as the usual ones, or else many times slower."""

    def seconds(precision: torch.dtype) -> float:
        square = torch.ones(256, 256, dtype=precision)
        return min(timeit.repeat(lambda: square @ square, number=1, repeat=5))

    return min((torch.float32, torch.bfloat16), key=seconds)


def _losses(model: Model, batch: Samples, precision: torch.dtype) -> _Terms[Tensor]:
    seats = int(batch["seats"][0])
    promised, target, won = (_field(batch[name][:, :seats]) for name in ("promised", "vp", "won"))
    units = model.units(torch.from_numpy(np.ascontiguousarray(batch["inputs"][:, :seats])), precision)
    mover, source_seat = (_field(batch[name]).long() for name in ("mover", "source_seat"))
    vp, sharpness, prices, sources = model(units, promised, mover, source_seat)
    error = vp - target
    level = error.mean(1, keepdim=True)
    return _Terms(
        lead=2 * (error - level).square().mean(),
        # The result teaches only the sharpness: as a target for the VP it is far too noisy.
        win=-(won / SCALES.whole_win * (vp.detach() * sharpness[:, None]).log_softmax(1)).sum(1).mean(),
        policy=_policy_loss(prices, batch),
        level=level.square().mean(),
        sources=(sources - _field(batch["sources"])).square().mean(),
    )


def _field(values: np.ndarray[Any, Any]) -> Tensor:
    return torch.from_numpy(values.astype(np.float32))


def _policy_loss(prices: Tensor, batch: Samples) -> Tensor:
    """Cross-entropy over each choice's options, summed over a turn's choices."""
    kinds, amounts, choice, share = (batch[name] for name in ("kinds", "amounts", "choice", "share"))
    rows, options = np.nonzero(choice != SCALES.no_choice)
    places = torch.from_numpy(kinds[rows, options] + rows[:, None] * prices.shape[1])
    chosen = prices.flatten().gather(0, places.flatten()).view(places.shape)
    logits = (chosen * _field(amounts[rows, options])).sum(1) / FORMAT.input_one
    groups = torch.from_numpy(rows * SCALES.no_choice + choice[rows, options])
    empty = torch.zeros(len(prices) * SCALES.no_choice)
    logits = logits - empty.scatter_reduce(0, groups, logits.detach(), "amax", include_self=False)[groups]
    totals = empty.index_add(0, groups, logits.exp()).gather(0, groups)
    return -(_field(share[rows, options]) / SCALES.whole_share * (logits - totals.log())).sum() / len(prices)
