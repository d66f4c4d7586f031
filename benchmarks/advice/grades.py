"""How often a review flags the turns of a strong bot.

python -m benchmarks.advice.grades --elo 2950 --iterations 10000
"""

import argparse
from collections import Counter

from benchmarks.advice.games import SETS, outcomes
from benchmarks.advice.reviews import reviewed
from nippon.advice.review import Grade


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 2, 2, 4], help="of each game")
    parser.add_argument("--elo", type=int, default=2950)
    parser.add_argument("--iterations", type=int, default=10_000, help="of the review, for each turn")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    jobs = [(SETS[-1], (options.elo,) * size, seed, options.iterations) for seed, size in enumerate(options.players)]
    games = outcomes(reviewed, jobs, None, options.workers)
    grades = Counter(verdict.grade for game in games for seat in game for verdict in seat.verdicts)
    print(f"of {grades.total()} turns:", ", ".join(f"{grade} {grades[grade]}" for grade in Grade))


if __name__ == "__main__":
    main()
