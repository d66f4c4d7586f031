"""Fits a model to the most recent samples."""

import copy
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from nippon.search import Network
from nippon.search.network import network_of
from nippon.search.network.weights import FORMAT
from nippon.training.learning.losses import Terms, loss_of
from nippon.training.learning.model import Array, Backward, Model, Prediction
from nippon.training.learning.optimiser import Optimiser
from nippon.training.learning.schedule import Stage
from nippon.training.selfplay.games import Samples
from nippon.training.selfplay.player import SAMPLE

_FEWEST_DRAWN_FROM = 5120  # samples
_SAMPLES_FOR_AXES, _SAMPLES_JUDGED_AT_ONCE = 2048, 1024
_AVERAGED_SHARE, _FEWEST_AVERAGED = 1 / 8, 50  # of the steps so far
_STEPS_BETWEEN_AVERAGES = 4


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
        oldest = min(len(self.rows), self.added, _FEWEST_DRAWN_FROM + int(self.recent_share * self.added))
        ages = generator.integers(0, oldest, size)
        return self.rows.take((self.added - 1 - ages) % len(self.rows), axis=0).view(SAMPLE)[:, 0]


class Learner:
    """What plays is a running average of the fitted weights, which is much steadier than they are."""

    def __init__(self, model: Model, window: int, seed: int, recent_share: float = 0.6) -> None:
        self.model, self.average = model, copy.deepcopy(model)
        self.optimiser = Optimiser(model)
        self.windows: dict[int, Window] = defaultdict(lambda: Window(window, recent_share))
        self.generator = np.random.default_rng(seed)

    def network(self) -> Network:
        return network_of(self.average.subnet())

    def add(self, samples: Samples) -> None:
        if not self.model.centre.any():
            for model in self.model, self.average:
                model.centre_on(samples["inputs"][:, :2].mean((0, 1)) / FORMAT.input_one)
        for seats in np.unique(samples["seats"]):
            self.windows[int(seats)].add(samples[samples["seats"] == seats])

    def fit(self, steps: int, stage: Stage) -> Losses:
        """Each batch is of one table size."""
        added = np.array([window.added for window in self.windows.values()])
        totals = np.zeros(len(Terms._fields))
        for seats in self.generator.choice(list(self.windows), steps, p=added / added.sum()):
            if self.optimiser.needs_axes:
                drawn = [window.batch(self.generator, _SAMPLES_FOR_AXES) for window in self.windows.values()]
                self.optimiser.find_axes(np.concatenate([each["inputs"][:, 0] for each in drawn]))
            batch = self.windows[seats].batch(self.generator, stage.batch)
            prediction, backward = predicted(self.model, batch)
            terms, gradient = loss_of(prediction, batch)
            self.optimiser.step(backward(gradient), stage.rate)
            if self.optimiser.steps % _STEPS_BETWEEN_AVERAGES == 0:
                weight = _STEPS_BETWEEN_AVERAGES / (_FEWEST_AVERAGED + _AVERAGED_SHARE * self.optimiser.steps)
                for name, averaged in self.average.weights.items():
                    averaged += weight * (self.model.weights[name] - averaged)
            totals += terms
        return _reported(totals / max(1, steps))


def predicted(model: Model, batch: Samples) -> tuple[Prediction, Backward]:
    seats = batch["seats"][0]
    return model.predict(batch["inputs"][:, :seats], batch["promised"][:, :seats], batch["mover"], batch["source_seat"])


def errors_on(model: Model, samples: Samples) -> Losses:
    sizes = [samples[samples["seats"] == seats] for seats in np.unique(samples["seats"])]
    batches = [part for size in sizes for part in np.array_split(size, 1 + len(size) // _SAMPLES_JUDGED_AT_ONCE)]
    terms = [loss_of(predicted(model, batch)[0], batch)[0] for batch in batches]
    return _reported(np.average(terms, 0, [len(batch) for batch in batches]))


def _reported(means: Array) -> Losses:
    terms = Terms(*means.tolist())
    return Losses(terms.lead**0.5, terms.win, terms.policy, terms.sources**0.5)
