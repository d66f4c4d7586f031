"""How far a set may be from the one that weights were fitted to, before the general weights play it better.

python -m benchmarks.strength.nearness --players 2 --changes 2 4 6 12

Each set is a shipped one, with so many of its values taken from a varied set that was never trained on.
"""

import argparse
import random
from functools import reduce
from statistics import fmean, stdev

from nippon.arena import open_pool
from nippon.engine import Components, ComponentsError
from nippon.engine.components import SHIPPED_SETS, components_of
from nippon.engine.components.comparison import differences
from nippon.search import Network, Shelf
from nippon.training.match import Match
from nippon.training.selfplay.boxes import varied_components


def changed(shipped: Components, changes: int, seed: int) -> Components:
    generator = random.Random(seed)
    others = differences(varied_components(seed).numbers, shipped.numbers)
    while True:
        numbers = shipped.numbers.model_dump(mode="json", exclude_defaults=True, exclude={"provenance"})
        for key, _, value in generator.sample(others, min(changes, len(others))):
            *path, last = key.split(".")
            reduce(lambda table, name: table.setdefault(name, {}), path, numbers)[last] = value
        try:
            return components_of(numbers)
        except ComponentsError:  # a track's values came without its stars
            continue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--changes", type=int, nargs="+", default=[2, 4, 6, 12])
    parser.add_argument("--sets", type=int, default=5, help="made from each shipped one")
    parser.add_argument("--set-ups", type=int, default=10, help="played on each set, from every seat")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    with open_pool(options.workers) as pool:
        for changes in options.changes:
            leads = []
            for shipped in map(Components.shipped, SHIPPED_SETS):
                fitted = Shelf({}).nearest(shipped, options.players)[0].network
                for seed in range(options.sets):
                    match = Match(fitted, Network.default(), changed(shipped, changes, seed), options.players)
                    leads.append(match.play(pool, range(options.set_ups)).lead)
            error = 2 * stdev(leads) / len(leads) ** 0.5
            print(f"{changes} changes: a lead of {fmean(leads):+.1f} \u00b1 {error:.1f} VP, {min(leads):+.1f} at worst")


if __name__ == "__main__":
    main()
