"""A sequential test of one bot against another: the generalised SPRT that Fishtest and fastchess use."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from nippon.arena.results import WHOLE_WIN
from nippon.engine import NipponError

LARGEST_ELO = 1000
_UNSEEN = 1e-3  # the weight of a lost and of a won rotation before any is seen, so that every mean is possible


@dataclass(frozen=True, slots=True)
class Sprt:
    """H0: the first bot is `elo0` stronger than the second. H1: it is `elo1` stronger."""

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05  # the chance to accept H1 when H0 holds
    beta: float = 0.05  # the chance to accept H0 when H1 holds

    def __post_init__(self) -> None:
        if not -LARGEST_ELO <= self.elo0 < self.elo1 <= LARGEST_ELO:
            raise NipponError(
                f"elo0 must be below elo1, and both within {LARGEST_ELO} of 0, not {self.elo0:g} and {self.elo1:g}"
            )
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise NipponError(f"alpha and beta must be between 0 and 0.5, not {self.alpha:g} and {self.beta:g}")


@dataclass(frozen=True, slots=True)
class SprtState:
    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float  # the log-likelihood ratio of H1 to H0
    lower_bound: float
    upper_bound: float
    accepted: Literal["H0", "H1"] | None


class SequentialTest:
    """One seat of the first bot against the second in all others. A rotation is one observation."""

    def __init__(self, sprt: Sprt, players: int) -> None:
        self._sprt = sprt
        self._most_shares = WHOLE_WIN * players
        self._win_rates = [1 / (1 + (players - 1) * 10 ** (-elo / 400)) for elo in (sprt.elo0, sprt.elo1)]
        self._bounds = math.log(sprt.beta / (1 - sprt.alpha)), math.log((1 - sprt.beta) / sprt.alpha)
        self._rotations = Counter[int]()
        self._llr = 0.0

    def add(self, win_shares: int) -> None:
        """Take the first bot's wins in the next rotation."""
        self._rotations[win_shares] += 1
        scores = [(shares / self._most_shares, float(count)) for shares, count in self._rotations.items()]
        scores += [(0.0, _UNSEEN), (1.0, _UNSEEN)]
        under_h0, under_h1 = (_log_likelihood(scores, win_rate) for win_rate in self._win_rates)
        self._llr = under_h1 - under_h0

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        return "H0" if self._llr <= self._bounds[0] else "H1" if self._llr >= self._bounds[1] else None

    def state(self) -> SprtState:
        sprt = self._sprt
        return SprtState(sprt.elo0, sprt.elo1, sprt.alpha, sprt.beta, self._llr, *self._bounds, self.accepted)


def _log_likelihood(scores: list[tuple[float, float]], mean: float) -> float:
    """Up to a constant, that of the likeliest distribution with this mean (Owen's empirical likelihood)."""
    # Workers load this module too, and have no use for SciPy.
    from scipy.optimize import brentq  # noqa: PLC0415

    gaps = [(score - mean, count) for score, count in scores]
    inside = 1 - 1e-12
    tilt = brentq(
        lambda tilt: sum(count * gap / (1 + tilt * gap) for gap, count in gaps), -inside / (1 - mean), inside / mean
    )
    return -sum(count * math.log1p(tilt * gap) for gap, count in gaps)
