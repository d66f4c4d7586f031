"""Fit the table of `advice/review/rating.py`: the accuracy of each rated bot, by table size and by the review's budget.

python -m benchmarks.advice.fit_scale --keep reviews
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from benchmarks.advice.games import SETS, outcomes
from benchmarks.advice.reviews import Showing, reviewed
from nippon.advice.review.rating import RATINGS, accuracy, tenfolds

GAMES = {2: 24, 3: 14, 4: 10}  # on each set, by table size
BUDGETS = {150: 1, 1200: 1, 10_000: 0.12, 60_000: 0.04}  # iterations a turn, and the share of the turns judged so
LABELS = (500, 2900)
_BASE_BUDGET = 1200
_SMOOTHING = 30  # in turns: how much a bend in the curve must be worth


def jobs() -> Iterator[tuple[str, tuple[int, ...], int, int, float]]:
    """The labels are spread evenly. Half of the tables have neighbours, and half of them anybody."""
    for budget, share in BUDGETS.items():
        for number, set_name in enumerate(SETS):
            for players, games in GAMES.items():
                seats, generator = players * games, random.Random(players + 10 * number)
                labels = [round(LABELS[0] + (LABELS[1] - LABELS[0]) * (at + 0.5) / seats) for at in range(seats)]
                tables = [labels[at : at + players] for at in range(0, seats, players)]
                mixed = [label for table in tables[1::2] for label in table]
                generator.shuffle(mixed)
                tables[1::2] = [mixed[at : at + players] for at in range(0, len(mixed), players)]
                for game, table in enumerate(tables):
                    order = tuple(generator.sample(table, players))
                    yield set_name, order, 1000 * number + 100 * players + game, budget, share


def accuracy_of(showing: Showing, base: Showing) -> float:
    """Where only a few turns were judged, it is the whole game's at the base budget, and what those turns add to it."""
    same_turns = {each.index for each in showing.verdicts}
    own, whole, of_those = (
        accuracy([each.lead_loss for each in verdicts])
        for verdicts in (showing.verdicts, base.verdicts, [each for each in base.verdicts if each.index in same_turns])
    )
    return whole + own - of_those


def terms(label: float, players: int, depth: float) -> NDArray[np.float64]:
    """A broken line through `RATINGS`, and straight ones for each larger table and for the budget."""
    hats = [np.interp(label, RATINGS, row) for row in np.eye(len(RATINGS))]
    straight = np.array([1, (label - RATINGS[0]) / (RATINGS[-1] - RATINGS[0])])
    return np.concatenate([hats, straight * (players == 3), straight * (players == 4), straight * depth])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keep", type=Path, help="a folder for the verdicts, so that the fit can be made again")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    found = [each for game in outcomes(reviewed, list(jobs()), options.keep, options.workers) for each in game]
    showings = [each for each in found if each.verdicts]
    bases = {(each.seed, each.label): each for each in showings if each.budget == _BASE_BUDGET}
    rows = np.array([terms(each.label, each.players, tenfolds(each.verdicts)) for each in showings])
    values = np.array([accuracy_of(each, bases[each.seed, each.label]) for each in showings])
    weights = np.sqrt([len(each.verdicts) for each in showings])
    bends = np.sqrt(_SMOOTHING) * np.diff(np.eye(rows.shape[1])[: len(RATINGS)], 2, axis=0)
    fitted = np.linalg.lstsq(np.r_[rows * weights[:, None], bends], np.r_[values * weights, np.zeros(len(bends))])[0]

    def row(players: int, depth: float) -> NDArray[np.float64]:
        return np.array([terms(label, players, depth) @ fitted for label in RATINGS])

    def written(figures: NDArray[np.float64]) -> tuple[float, ...]:
        return tuple(figures.round(1).tolist())

    misses, labels = (values - rows @ fitted) * weights, np.array([each.label for each in showings])
    is_whole = np.array([BUDGETS[each.budget] == 1 for each in showings])
    spreads = np.sqrt([fmean(misses[is_whole & (abs(labels - label) <= 300)] ** 2) for label in RATINGS])
    print("_ACCURACIES =", {players: written(row(players, 0)) for players in GAMES})
    print("_PER_TENFOLD =", written(row(2, 1) - row(2, 0)))
    print("_SPREADS =", written(spreads))
    for budget in BUDGETS:
        own = np.array([each.budget == budget for each in showings])
        mean_miss = np.average((values - rows @ fitted)[own], weights=weights[own] ** 2)
        print(f"at {budget} iterations, {round(sum(weights[own] ** 2))} turns lie {mean_miss:+.1f} above the fit")


if __name__ == "__main__":
    main()
