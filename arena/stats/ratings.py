"""Ratings on the Elo scale, by the Plackett-Luce model of finishing orders.

A bot of rating r has the strength 10^(r/400). First place goes to a seat in proportion to its strength, second place
likewise among the rest, and so on. With two seats this is Elo's own model.
"""

import math
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, permutations, product

import numpy as np
import scipy  # its parts load on first use, while the first games are played
from numpy.typing import NDArray

from nippon.arena.stats.intervals import Interval, quantile, shared_luck

Ranking = tuple[tuple[int, int], ...]  # one game's (place, bot) pairs, sorted
Floats = NDArray[np.float64]

ELO = 400 / math.log(10)
PRIOR_ELO = 1000  # the deviation of a normal prior, which keeps a bot that wins or loses everything finite
_PRIOR_PRECISION = (ELO / PRIOR_ELO) ** 2


@dataclass(frozen=True, slots=True)
class Rating:
    elo: float
    interval: Interval


class Rankings:
    """The finishing orders so far, at eight bytes a game."""

    def __init__(self, players: int, games_per_set_up: int) -> None:
        self._players, self._games_per_set_up = players, games_per_set_up
        self._numbers: dict[Ranking, int] = {}
        self._rankings = array("i")  # of each game, by that number
        self._games = array("i")  # for each of those, any game of its rotation, from 0
        self._rotations = Counter[int]()  # of each bot

    def add(self, game: int, rotation: Sequence[Ranking]) -> None:
        self._rotations.update({bot for _, bot in rotation[0]})
        self._rankings.extend(self._numbers.setdefault(ranking, len(self._numbers)) for ranking in rotation)
        self._games.extend([game - 1] * len(rotation))

    def ratings(self) -> dict[int, Rating]:
        """For each bot that has played. They average 0."""
        if not self._numbers:
            return {}
        rankings = sorted(self._numbers)  # so that sums don't depend on the order in which games finished
        rows = np.argsort([self._numbers[ranking] for ranking in rankings])[np.array(self._rankings)]
        bots = sorted(self._rotations)
        model = _Model(rankings, np.bincount(rows).tolist(), bots)
        strengths = model.fit()
        centring = np.eye(len(bots)) - 1 / len(bots)
        covariance = np.linalg.inv(model.information(strengths))
        modelled = np.diag(centring @ covariance @ centring).clip(0)
        # The sandwich estimate takes a rotation as one observation, but collapses where all rotations end alike.
        influences = model.scores(strengths) @ covariance @ centring
        by_rotation, _ = self._sandwich(rows, influences, self._players)
        by_set_up, set_ups = self._sandwich(rows, influences, self._games_per_set_up)
        rotations = np.array([self._rotations[bot] for bot in bots])
        freedom = np.maximum(1, rotations - 2)
        observed = quantile(freedom) ** 2 * by_rotation * rotations / freedom
        if set_ups > 1 and self._games_per_set_up > self._players:
            observed += shared_luck(by_set_up * set_ups / (set_ups - 1), by_rotation * rotations / freedom, set_ups)
        margins = ELO * np.sqrt(np.maximum(quantile(math.inf) ** 2 * modelled, observed))
        elos = ELO * centring @ strengths
        return {
            bot: Rating(float(elo), (float(elo - margin), float(elo + margin)))
            for bot, elo, margin in zip(bots, elos, margins, strict=True)
        }

    def _sandwich(self, rows: NDArray[np.intp], influences: Floats, games_together: int) -> tuple[Floats, int]:
        """Each rating's variance where so many games in a row are one observation, and how many of those there are."""
        groups, group_of = np.unique(np.array(self._games) // games_together, return_inverse=True)
        counts = scipy.sparse.csr_array((np.ones(len(rows)), (group_of, rows)))
        return ((counts @ influences) ** 2).sum(axis=0), len(groups)


class _Model:
    """A row for each place that was given out: the first of its seats got it, and unused seats are masked."""

    def __init__(self, rankings: Sequence[Ranking], counts: Sequence[int], bots: Sequence[int]) -> None:
        column = {bot: index for index, bot in enumerate(bots)}
        players = len(rankings[0])
        rows = [(index, *choice) for index, ranking in enumerate(rankings) for choice in _choices(ranking)]
        self._bots, self._rankings = len(bots), len(rankings)
        self._ranking = np.array([index for index, _, _ in rows])
        self._share = np.array([share for _, share, _ in rows])
        self._weight = self._share * np.array(counts)[self._ranking]
        self._seats = np.array([[column[bot] for bot in left] + [0] * (players - len(left)) for _, _, left in rows])
        self._used = np.arange(players) < np.array([[len(left)] for _, _, left in rows])

    def fit(self) -> Floats:
        """The posterior is concave, so its one flat point is its top."""
        return np.asarray(scipy.optimize.root(self._slope, np.zeros(self._bots), jac=self.information, method="lm").x)

    def information(self, strengths: Floats) -> Floats:
        chances = self._chances(strengths)
        weighted = chances * self._weight[:, None]
        matrix = _PRIOR_PRECISION * np.eye(self._bots)
        np.add.at(matrix, (self._seats, self._seats), weighted)
        np.add.at(matrix, (self._seats[:, :, None], self._seats[:, None]), -weighted[:, :, None] * chances[:, None])
        return matrix

    def scores(self, strengths: Floats) -> Floats:
        """The gradient of each ranking's log-likelihood."""
        scores = np.zeros((self._rankings, self._bots))
        surprises = self._surprises(strengths) * self._share[:, None]
        np.add.at(scores, (self._ranking[:, None], self._seats), surprises)
        return scores

    def _slope(self, strengths: Floats) -> Floats:
        """Of the negative log-posterior."""
        surprises = self._surprises(strengths) * self._weight[:, None]
        return _PRIOR_PRECISION * strengths - np.bincount(self._seats.ravel(), surprises.ravel())

    def _chances(self, strengths: Floats) -> Floats:
        return np.asarray(scipy.special.softmax(np.where(self._used, strengths[self._seats], -np.inf), axis=1))

    def _surprises(self, strengths: Floats) -> Floats:
        return np.eye(1, self._seats.shape[1]) - self._chances(strengths)


def _choices(ranking: Ranking) -> Iterator[tuple[float, tuple[int, ...]]]:
    """For each place but the last, the bots still unplaced, its winner first. Ties count as all their orders."""
    ties = [[bot for _, bot in tied] for _, tied in groupby(ranking, key=lambda entry: entry[0])]
    orders = [sum(parts, ()) for parts in product(*map(permutations, ties))]
    for order in orders:
        for place in range(len(order) - 1):
            yield 1 / len(orders), order[place:]
