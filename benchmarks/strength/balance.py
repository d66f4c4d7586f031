"""Whether a set is fair and varied, in games between equal searches.

python -m benchmarks.strength.balance stand-in-2 --players 2 --games 400
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from nippon.arena import open_pool
from nippon.engine import Components, Position, Turn, names
from nippon.search import Network, Query, Searcher


def play(
    components: Components, players: int, iterations: int, network: Network | None, seed: int
) -> tuple[Turn, Position]:
    """The first turn, whatever its worker, and the end."""
    generator, searcher = random.Random(seed), Searcher(memory_mib=16)
    position, turns = Position.new(players, seed, components), []
    while not position.finished:
        if position.draw_due:
            position = position.draw(position.random_draw(generator.getrandbits(32)))
            continue
        query = Query(
            position, iterations=iterations, seed=generator.getrandbits(32), max_suggestions=1, network=network
        )
        turns.append(searcher.search(query).turn)
        position = position.apply(turns[-1])
    return replace(turns[0], worker=names.Colour.WHITE), position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("components", type=Components.load)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--iterations", type=int, default=400)
    parser.add_argument("--network", type=Path)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    network = options.network and Network.load(options.network)
    with open_pool(options.workers) as pool:
        game = partial(play, options.components, options.players, options.iterations, network)
        firsts, ends = zip(*pool.map(game, range(options.games)), strict=True)
    for seat in range(options.players):
        wins = sum(1 / len(end.winners) for end in ends if seat in end.winners)
        print(f"seat {seat} wins {wins / len(ends):.1%}, with {sum(end.vp[seat] for end in ends) / len(ends):.1f} VP")
    openings = Counter(str(turn).replace(" white", "") for turn in firsts).most_common(4)
    print("first turns:", ", ".join(f"{turn} {count / len(ends):.0%}" for turn, count in openings))
    built = Counter(factory.id for end in ends for player in end.table.players for factory in player.factories)
    print("built:", ", ".join(f"{factory} {built[factory] / len(ends):.1%}" for factory in names.FACTORIES))


if __name__ == "__main__":
    main()
