"""How honest the reported odds and scores are, on fresh games of the default search against itself.

python -m benchmarks.strength.calibration --games 600 --players 2
python -m benchmarks.strength.calibration --players 4 --components varied
"""

import argparse
from collections.abc import Sequence

import numpy as np

from benchmarks.strength.matches import named_set
from nippon.arena import open_pool
from nippon.search import Network
from nippon.training.calibration.odds import Forecasts, Game

BINS = 10
STAGES = {"before the first scoring": (1, 2), "before the second": (3, 4), "space 5": (5,), "last laps": (6, 7, 8)}


def report_odds(games: Sequence[Game]) -> None:
    said = np.concatenate([game.win.ravel() for game in games])
    won = np.concatenate([np.broadcast_to(game.won, game.win.shape).ravel() for game in games])
    gaps = np.bincount(np.minimum((said * BINS).astype(int), BINS - 1), said - won)
    print(f"calibration error {np.abs(gaps).sum() / len(said):.3f}, Brier score {np.mean((said - won) ** 2):.3f}")


def report_vp(games: Sequence[Game]) -> None:
    for stage, markers in STAGES.items():
        errors = [(game.vp - game.final_vp)[np.isin(game.markers, markers)] for game in games]
        biases, size = np.array([each.mean() for each in errors]), np.abs(np.concatenate(errors)).mean()
        doubt = 1.96 * biases.std() / len(biases) ** 0.5
        print(f"{stage}: mean absolute error {size:.1f} VP, bias {biases.mean():+.1f} ± {doubt:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--iterations", type=int, default=1000)
    parser.add_argument("--components", default="stand-in-1", help="a set, a varied one's seed, or `varied` for many")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--network", type=Network.load)
    options = parser.parse_args()
    components = None if options.components == "varied" else named_set(options.components)
    play = Forecasts(options.network, components, options.players, options.iterations)
    with open_pool(options.workers) as pool:
        games = list(pool.map(play, range(options.seed, options.seed + options.games)))
    report_odds(games)
    report_vp(games)


if __name__ == "__main__":
    main()
