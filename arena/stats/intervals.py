"""Means with 95% intervals.

The games of a rotation share a set-up, so a rotation is one observation. The rotations of a round share it too, so an
interval widens by as much as the set-ups vary more than their rotations explain.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

Interval = tuple[float, float]

TAIL = 0.025
_PRIOR_SPREAD = 0.25  # as of one more rotation that was all won or all lost
_LEAST_FREEDOM = 4  # or mere noise between two or three set-ups would blow an interval up


def quantile(freedom: Any) -> Any:
    """Student's, at the top of the interval."""
    return scipy.special.stdtrit(freedom, 1 - TAIL)


def shared_luck(by_set_up: Any, by_rotation: Any, set_ups: int) -> Any:
    """What two estimates of a variance add to the square of a margin."""
    return quantile(max(_LEAST_FREEDOM, set_ups - 1)) ** 2 * np.maximum(0, by_set_up - by_rotation)


@dataclass(slots=True)
class _Sums:
    """Over observations. Each has a total and a size, like the VP of a bot and the seats that it held."""

    count: int = 0
    total: int = 0
    size: int = 0
    total_squares: int = 0
    size_squares: int = 0
    products: int = 0

    def add(self, total: int, size: int, times: int = 1) -> None:
        if size:
            self.count += times
            self.total += times * total
            self.size += times * size
            self.total_squares += times * total * total
            self.size_squares += times * size * size
            self.products += times * total * size

    def residual_squares(self) -> float:
        """The sum of (total - mean * size) squared, worked out in whole numbers."""
        total, size = self.total, self.size
        return (
            self.total_squares * size**2 - 2 * total * size * self.products + total**2 * self.size_squares
        ) / size**2

    def variance(self) -> float:
        """Of the mean."""
        return self.residual_squares() * self.count / (self.count - 1) / self.size**2


class Sample:
    """Running sums over rotations, and over set-ups."""

    def __init__(self) -> None:
        self._rotations, self._set_ups = _Sums(), _Sums()
        self._under_way: dict[int, tuple[int, int]] = {}  # the total and the size of a set-up so far

    def add(self, total: int, size: int, set_up: int) -> None:
        """One rotation."""
        self._rotations.add(total, size)
        old_total, old_size = self._under_way.get(set_up, (0, 0))
        self._under_way[set_up] = old_total + total, old_size + size
        self._set_ups.add(old_total, old_size, times=-1)
        self._set_ups.add(*self._under_way[set_up])

    def end_set_up(self, set_up: int) -> None:
        self._under_way.pop(set_up, None)

    @property
    def total(self) -> int:
        return self._rotations.total

    @property
    def size(self) -> int:
        return self._rotations.size

    @property
    def mean(self) -> float | None:
        return self.total / self.size if self.size else None

    def mean_interval(self) -> Interval | None:
        """Student's t."""
        sums = self._rotations
        if sums.count < 2:
            return None
        margin = math.sqrt(quantile(sums.count - 1) ** 2 * sums.variance() + self._shared_luck())
        return self.total / self.size - margin, self.total / self.size + margin

    def rate_interval(self) -> Interval | None:
        """For a mean between 0 and 1: Clopper and Pearson's, at the effective sample size of Korn and Graubard.

        That size is the number of rotations until they show that they vary less than coin tosses, so the interval has
        a width also where every rotation ended alike.
        """
        sums = self._rotations
        if not sums.count:
            return None
        rate, unit = self.total / self.size, sums.size_squares / sums.count
        squares = sums.residual_squares() + self._shared_luck() * (self.size / quantile(math.inf)) ** 2
        spread = squares / unit + _PRIOR_SPREAD
        spread_of_coins = sums.count * rate * (1 - rate) + _PRIOR_SPREAD
        trials = self.size**2 / sums.size_squares * spread_of_coins / spread
        won, lost = trials * rate, trials * (1 - rate)
        low = float(scipy.special.betaincinv(won, lost + 1, TAIL)) if won else 0.0
        high = float(scipy.special.betaincinv(won + 1, lost, 1 - TAIL)) if lost else 1.0
        return low, high

    def _shared_luck(self) -> float:
        if self._set_ups.count < 2:
            return 0.0
        return float(shared_luck(self._set_ups.variance(), self._rotations.variance(), self._set_ups.count))
