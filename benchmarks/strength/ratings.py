"""What the ratings and the levels are worth, in two-player games on one set.

python -m benchmarks.strength.ratings                                          each rung of search/levels.py
python -m benchmarks.strength.ratings --elo 500 800 1100 1400                  these ratings
python -m benchmarks.strength.ratings --build ../release/.venv/bin/nippon      each level against that build's
python -m benchmarks.strength.ratings --varied 40 --games 100                  1000 on so many sets with no fit

The ratings form a chain from `greedy`, which is 1000: each plays its neighbour on that side.
"""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, variance

from benchmarks.strength.matches import match, named_set, other_build, report
from nippon.arena.stats.ratings import ELO
from nippon.arena.stats.standings import BotStanding
from nippon.search.levels import GREEDY_ELO, LEVELS, RUNGS, Level, rated
from nippon.training.selfplay.boxes import varied_components

CHEAP_ITERATIONS, FEWEST_GAMES = 100, 60
FAR_OFF = 200


def games_for(level: Level, games: int) -> int:
    """Fewer where the search is long."""
    return 2 * round(max(FEWEST_GAMES, games * min(1, math.sqrt(CHEAP_ITERATIONS / level.iterations))) / 2)


def played(ours: str, theirs: str, games: int, seed: int, options: argparse.Namespace) -> Sequence[BotStanding]:
    return match(ours, theirs, games, components=options.components, seed=seed, workers=options.workers)


def gap_of(ours: BotStanding) -> tuple[float, float]:
    """How far it is rated above its rival, and the variance of that."""
    share = (ours.wins + 0.5) / (ours.games + 1)
    return ELO * math.log(share / (1 - share)), ELO**2 / (ours.games * share * (1 - share))


def chain(labels: list[int], options: argparse.Namespace) -> None:
    rating, doubt = float(GREEDY_ELO), 0.0
    for known, label in zip([0, *labels], labels, strict=False):
        theirs, games = f"mcts:elo={known}" if known else "greedy", games_for(rated(label), options.games)
        ours = played(f"mcts:elo={label}", theirs, games, options.seed + label, options)[0]
        gap, more_doubt = gap_of(ours)
        rating, doubt = rating + gap, doubt + more_doubt
        figures = f"{ours.wins / ours.games:.1%} | {rating:.0f} ± {1.96 * math.sqrt(doubt):.0f}"
        print(f"| {label} | {ours.games} | {figures} |", flush=True)


def on_varied_sets(options: argparse.Namespace) -> None:
    """Sets differ mostly in the chain's first link, so the higher ratings are about as far off as this one."""
    bots = f"mcts:elo={GREEDY_ELO}", "greedy"
    matches = (
        match(*bots, options.games, components=varied_components(seed), seed=options.seed, workers=options.workers)
        for seed in range(options.varied)
    )
    gaps, doubts = zip(*(gap_of(ours) for ours, _ in matches), strict=True)
    spread, misses = math.sqrt(max(0, variance(gaps) - fmean(doubts))), sum(abs(gap) > FAR_OFF for gap in gaps)
    print(f"mean {GREEDY_ELO + fmean(gaps):.0f}, standard deviation {spread:.0f} without the games' luck")
    print(f"{misses} of {len(gaps)} sets were over {FAR_OFF} off")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--elo", type=int, nargs="+", default=[rung.elo for rung in RUNGS])
    parser.add_argument("--build", type=Path, help="the `nippon` command of another build")
    parser.add_argument("--levels", type=int, nargs="+", default=list(LEVELS))
    parser.add_argument("--components", type=named_set, default="stand-in-1", help="a set, or a varied one's seed")
    parser.add_argument("--varied", type=int, metavar="SETS")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if options.varied:
        on_varied_sets(options)
        return
    if not options.build:
        chain(sorted((elo for elo in options.elo if elo < GREEDY_ELO), reverse=True), options)
        chain(sorted(elo for elo in options.elo if elo >= GREEDY_ELO), options)
        return
    with other_build(options.build) as theirs:
        for number in options.levels:
            ours, others = f"mcts:level={number}", f"{theirs}:level={number}"
            games = games_for(LEVELS[number], options.games)
            report(f"level {number}", [played(ours, others, games, options.seed, options)])


if __name__ == "__main__":
    main()
