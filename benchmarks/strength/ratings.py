"""What the ratings and the levels are worth, in two-player games on `stand-in-1`.

python -m benchmarks.strength.ratings                                          each rung of search/levels.py
python -m benchmarks.strength.ratings --elo 500 800 1100 1400                  these ratings
python -m benchmarks.strength.ratings --build ../release/.venv/bin/nippon      each level against that build's

The ratings form a chain from `greedy`, which is 1000: each plays its neighbour on that side.
"""

import argparse
import math
from functools import partial
from pathlib import Path

from benchmarks.strength.matches import match, other_build, report
from nippon.engine import Components
from nippon.search.levels import LEVELS, RUNGS, Level, rated

GREEDY = 1000
ELO_PER_LOG_ODDS = 400 / math.log(10)
CHEAP_ITERATIONS, FEWEST_GAMES = 100, 60

on_rated_set = partial(match, components=Components.shipped("stand-in-1"))


def games_for(level: Level, games: int) -> int:
    """Fewer where the search is long."""
    return 2 * round(max(FEWEST_GAMES, games * min(1, math.sqrt(CHEAP_ITERATIONS / level.iterations))) / 2)


def chain(labels: list[int], options: argparse.Namespace) -> None:
    rating, variance = float(GREEDY), 0.0
    for known, label in zip([0, *labels], labels, strict=False):
        theirs, games = f"mcts:elo={known}" if known else "greedy", games_for(rated(label), options.games)
        ours = on_rated_set(f"mcts:elo={label}", theirs, games, seed=options.seed + label, workers=options.workers)[0]
        share = (ours.wins + 0.5) / (ours.games + 1)
        rating += ELO_PER_LOG_ODDS * math.log(share / (1 - share))
        variance += ELO_PER_LOG_ODDS**2 / (ours.games * share * (1 - share))
        print(f"| {label} | {ours.games} | {share:.1%} | {rating:.0f} ± {1.96 * math.sqrt(variance):.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--elo", type=int, nargs="+", default=[rung.elo for rung in RUNGS])
    parser.add_argument("--build", type=Path, help="the `nippon` command of another build")
    parser.add_argument("--levels", type=int, nargs="+", default=list(LEVELS))
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if not options.build:
        chain(sorted((elo for elo in options.elo if elo < GREEDY), reverse=True), options)
        chain(sorted(elo for elo in options.elo if elo >= GREEDY), options)
        return
    with other_build(options.build) as theirs:
        for number in options.levels:
            ours, others = f"mcts:level={number}", f"{theirs}:level={number}"
            games = games_for(LEVELS[number], options.games)
            report(f"level {number}", [on_rated_set(ours, others, games, seed=options.seed, workers=options.workers)])


if __name__ == "__main__":
    main()
