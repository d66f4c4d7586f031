"""How far a prediction is from its samples' targets, and the gradient of that."""

from typing import NamedTuple

import numpy as np

from nippon.search.network.weights import FORMAT
from nippon.training.learning.model import Array, Prediction
from nippon.training.selfplay.games import Samples
from nippon.training.selfplay.player import SCALES


class Terms(NamedTuple):
    """The parts of the loss."""

    lead: float  # the squared error of the VP, each seat's against the others'
    win: float  # cross-entropies
    policy: float
    level: float  # the squared error of the seats' mean VP
    sources: float  # and of the VP from each source


WEIGHTS = Terms(lead=1 / 5**2, win=0.5, policy=1.0, level=1 / 20**2, sources=1 / 7**2)


def loss_of(prediction: Prediction, batch: Samples) -> tuple[Terms, Prediction]:
    """Its terms, and the gradient of their weighted sum.

    Who won teaches only the sharpness: as a target for the VP it is far too noisy.
    """
    vp, sharpness, prices, sources = prediction
    count, seats = vp.shape
    error, of_sources = vp - batch["vp"][:, :seats], sources - batch["sources"]
    level = error.mean(1, keepdims=True)
    won = batch["won"][:, :seats].astype(vp.dtype) / SCALES.whole_win
    starts = np.arange(0, vp.size, seats)
    win, by_odds = _cross_entropy((vp * sharpness[:, None]).ravel(), won.ravel(), starts)
    policy, by_prices = _policy_loss(prices, batch)
    terms = Terms(
        lead=2 * float(np.square(error - level).mean()),
        win=win / count,
        policy=policy / count,
        level=float(np.square(level).mean()),
        sources=float(np.square(of_sources).mean()),
    )
    return terms, Prediction(
        vp=(4 * WEIGHTS.lead * (error - level) + 2 * WEIGHTS.level * level) / vp.size,
        sharpness=WEIGHTS.win / count * (by_odds.reshape(vp.shape) * vp).sum(1),
        prices=WEIGHTS.policy / count * by_prices,
        sources=2 * WEIGHTS.sources / sources.size * of_sources,
    )


def _policy_loss(prices: Array, batch: Samples) -> tuple[float, Array]:
    """Summed over all choices of all turns. An option's logit is the price of its traits."""
    rows, options = np.nonzero(batch["choice"] != SCALES.no_choice)
    places = batch["kinds"][rows, options] + rows[:, None] * prices.shape[1]
    amounts = batch["amounts"][rows, options].astype(prices.dtype) / FORMAT.input_one
    shares = batch["share"][rows, options].astype(prices.dtype) / SCALES.whole_share
    starts = np.flatnonzero(np.diff(rows * SCALES.no_choice + batch["choice"][rows, options], prepend=-1))
    loss, by_logits = _cross_entropy(np.einsum("ot,ot->o", prices.take(places), amounts), shares, starts)
    by_prices = np.bincount(places.ravel(), (by_logits[:, None] * amounts).ravel(), prices.size)
    return loss, by_prices.astype(prices.dtype).reshape(prices.shape)


def _cross_entropy(logits: Array, shares: Array, starts: Array) -> tuple[float, Array]:
    """Summed over groups of options that lie one after another, and its gradient by the logits."""
    sizes = np.diff(starts, append=len(logits))
    logits = logits - np.maximum.reduceat(logits, starts).repeat(sizes)
    logs = logits - np.log(np.add.reduceat(np.exp(logits), starts)).repeat(sizes)
    return -float(shares @ logs), np.exp(logs) * np.add.reduceat(shares, starts).repeat(sizes) - shares
