"""Whether the sources of VP that a reason names hold up when both turns are played to the end.

python -m benchmarks.advice.reasons --pairs 100 --games 200
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.advice.games import SETS, outcomes, rated_game
from benchmarks.advice.playouts import played_out
from nippon.advice.prospects import Prospect, too_close_to_call
from nippon.advice.reasons import Reason, Reasoner
from nippon.advice.reasons.forecast import CONTESTED
from nippon.engine import Position
from nippon.engine.people import NAMELESS
from nippon.search import Query, Searcher, Suggestion
from nippon.search.forecasts import TO_COME, best_rival

ITERATIONS = 6000
RATINGS = range(1000, 2401, 100)


class Pair(NamedTuple):
    position: Position
    better: Suggestion
    worse: Suggestion
    differences: NDArray[np.float64]  # of the playouts, by game, seat and source

    def reason(self) -> Reason:
        seat, reasoner = self.position.seat_to_move, Reasoner(self.position, NAMELESS)
        one, other = Prospect.of(self.better, seat), Prospect.of(self.worse, seat)
        if too_close_to_call(one, other):
            return reasoner.trade_off(self.better, "It", self.worse, "the other turn")
        return reasoner.why_better(self.better, "It", self.worse, "the other turn", round(one.lead - other.lead))

    def played_out(self, source: str) -> float:
        seat, means = self.position.seat_to_move, self.differences[:, :, TO_COME.index(source)].mean(axis=0)
        return float(means[seat] - (means[best_rival(self.worse.expected_vp, seat)] if source == CONTESTED else 0))


def pair(seed: int, games: int) -> Pair:
    """From a random turn of a game of rated bots: a review's two turns, or the first suggestion and a later one."""
    generator, searcher = random.Random(seed), Searcher(memory_mib=32)
    record = rated_game(SETS[seed // 6 % 2], generator.choices(RATINGS, k=2 + seed % 3), seed, searcher)
    while True:
        played = generator.choice(record.turns)
        found = searcher.search(
            Query(played.before, iterations=ITERATIONS, seed=seed, max_suggestions=1 + seed % 2 * 4)
        )
        if seed % 2 == 0 and played.before.apply(found.turn) != played.before.apply(played.turn):
            query = Query(played.before, iterations=ITERATIONS, seed=seed, only_turns=[found.turn, played.turn])
            found = searcher.search(query)
        if len(found.suggestions) > 1:
            break
    better, worse = found.suggestions[0], generator.choice(found.suggestions[1:])
    ends = [played_out(played.before, each.turn, games) for each in (better, worse)]
    return Pair(played.before, better, worse, ends[0] - ends[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--games", type=int, default=200, help="after each turn of a pair")
    parser.add_argument("--seed", type=int, default=1000, help="of the first pair; those below 1000 set the rule")
    parser.add_argument(
        "--keep", type=Path, help="a folder for the playouts, so that another rule can be tried on them"
    )
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    jobs = [(options.seed + index, options.games) for index in range(options.pairs)]
    named, right, misses, with_a_source = Counter[str](), Counter[str](), [], 0
    for each in outcomes(pair, jobs, options.keep, options.workers):
        sources = each.reason().sources
        with_a_source += bool(sources)
        for source, forecast in sources.items():
            named[source] += 1
            right[source] += forecast * each.played_out(source) > 0
            misses.append(abs(forecast - each.played_out(source)))
    for source, count in named.most_common():
        print(f"{source}: {right[source]} of {count}")
    print(f"{with_a_source} of {options.pairs} reasons name a source")
    print(f"with the sign of the playouts: {right.total()} of {named.total()}, {right.total() / named.total():.1%}")
    print(f"their forecasts miss the playouts by {np.median(misses):.1f} VP in the median")


if __name__ == "__main__":
    main()
