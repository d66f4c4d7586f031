"""Fit the table of `advice/review/rating.py`: the accuracy of each rated bot, by table size and by the review's budget.

python -m benchmarks.advice.fit_scale --keep /tmp/reviews
"""

import random
from collections.abc import Iterator

from benchmarks.advice.games import SETS

GAMES = {2: 24, 3: 14, 4: 10}  # on each set, by table size
BUDGETS = {150: 1, 1200: 1, 10_000: 0.12, 80_000: 0.012}  # iterations a turn, and the share of the turns judged so
LABELS = (500, 2900)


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
