"""Means with 95% intervals. The games of a rotation share a set-up, so a rotation is one observation."""

import math
from dataclasses import dataclass

import scipy

Interval = tuple[float, float]

TAIL = 0.025
_PRIOR_SPREAD = 0.25  # as of one more rotation that was all won or all lost


@dataclass(slots=True)
class Sample:
    """Running sums over rotations. Each has a total and a size, like the VP of a bot and the seats that it held."""

    rotations: int = 0
    total: int = 0
    size: int = 0
    total_squares: int = 0
    size_squares: int = 0
    products: int = 0

    def add(self, total: int, size: int) -> None:
        if size:
            self.rotations += 1
            self.total += total
            self.size += size
            self.total_squares += total * total
            self.size_squares += size * size
            self.products += total * size

    @property
    def mean(self) -> float | None:
        return self.total / self.size if self.size else None

    def mean_interval(self) -> Interval | None:
        """Student's t."""
        if self.rotations < 2:
            return None
        error = math.sqrt(self._residual_squares() * self.rotations / (self.rotations - 1)) / self.size
        margin = float(scipy.special.stdtrit(self.rotations - 1, 1 - TAIL)) * error
        return self.total / self.size - margin, self.total / self.size + margin

    def rate_interval(self) -> Interval | None:
        """For a mean between 0 and 1: Clopper and Pearson's, at the effective sample size of Korn and Graubard.

        That size is the number of rotations until they show that they vary less than coin tosses, so the interval has
        a width also where every rotation ended alike.
        """
        if not self.rotations:
            return None
        rate, unit = self.total / self.size, self.size_squares / self.rotations
        spread = self._residual_squares() / unit + _PRIOR_SPREAD
        spread_of_coins = self.rotations * rate * (1 - rate) + _PRIOR_SPREAD
        trials = self.size**2 / self.size_squares * spread_of_coins / spread
        won, lost = trials * rate, trials * (1 - rate)
        low = float(scipy.special.betaincinv(won, lost + 1, TAIL)) if won else 0.0
        high = float(scipy.special.betaincinv(won + 1, lost, 1 - TAIL)) if lost else 1.0
        return low, high

    def _residual_squares(self) -> float:
        """The sum of (total - mean * size) squared, worked out in whole numbers."""
        total, size = self.total, self.size
        return (
            self.total_squares * size**2 - 2 * total * size * self.products + total**2 * self.size_squares
        ) / size**2
