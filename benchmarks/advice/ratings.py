"""Whether a review rates each bot near its label, on other games than the scale was fitted to.

python -m benchmarks.advice.ratings --iterations 400
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import fmean

from benchmarks.advice.games import SETS, outcomes
from benchmarks.advice.reviews import reviewed
from nippon.advice.review.rating import Rating, rating

LABELS = (800, 1200, 1600, 2000, 2400)
GAMES = 5  # of each bot, on each set and at each size of table
NEAR = 200


def tables(players: int) -> Iterator[tuple[int, ...]]:
    """The bots sit down in a ring, so that each plays at least `GAMES` games, in changing seats."""
    for game in range(-(-GAMES * len(LABELS) // players)):
        yield tuple(LABELS[(game * players + seat) % len(LABELS)] for seat in range(players))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--iterations", type=int, default=400, help="of the review, for each turn")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--seed", type=int, default=10_000, help="of the first game; the fit has those below 10000")
    parser.add_argument("--keep", type=Path, help="a folder for the verdicts")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    games = [(name, table) for name, players in product(SETS, options.players) for table in tables(players)]
    jobs = [(*game, options.seed + index, options.iterations) for index, game in enumerate(games)]
    found: dict[tuple[str, int, int], list[Rating]] = defaultdict(list)
    for game in sorted(outcomes(reviewed, jobs, options.keep, options.workers), key=lambda game: game[0].seed):
        for each in game:
            estimate, own = rating(each.verdicts, each.players), found[each.set_name, each.players, each.label]
            own += [estimate] if estimate and len(own) < GAMES else []
    means = {key: fmean(each.elo for each in own) for key, own in found.items()}
    print("| set | players |", " | ".join(map(str, LABELS)), "|")
    for name, players in product(SETS, options.players):
        print(f"| `{name}` | {players} |", " | ".join(f"{means[name, players, label]:.0f}" for label in LABELS), "|")
    misses = [abs(mean - label) for (_, _, label), mean in means.items()]
    print(
        f"within {NEAR}: {sum(miss <= NEAR for miss in misses)} of {len(misses)}; the mean miss is {fmean(misses):.0f}"
    )
    held = [each.low <= label <= each.high for (_, _, label), own in found.items() for each in own]
    print(f"one game's range holds the label: {sum(held)} of {len(held)}")


if __name__ == "__main__":
    main()
