"""Tune an evaluator's search settings by SPSA, at equal iterations. Each side has every other seat.

    python -m benchmarks.search.tuning network --pairs 2000 --iterations 2000

Put the result in `search/evaluators.py`, and keep it only if it wins an SPRT at equal time.
"""

import argparse
import math
import random
from collections.abc import Iterator
from functools import partial

from nippon.arena import open_pool
from nippon.engine import Position
from nippon.search import Evaluator, Query
from nippon.search.evaluators import TUNINGS, Tuning
from nippon.search.searcher import tuned_searcher

# How far each setting is pushed either way: by a factor of e to this power, or by this much.
FACTORS = {
    "exploration": 0.35,
    "root_exploration": 0.35,
    "proposal_exploration": 0.35,
    "proposal_prior_scale": 0.25,
    "widening": 0.4,
    "lead_weight": 0.6,
    "prior_scale": 0.25,
    "root_prior_scale": 0.25,
    "vp_hindsight": 0.3,
    "step_hindsight": 0.45,
    "recency": 0.6,
}
OFFSETS = {"first_play": 0.5}
GAIN = 0.06
SOFT_VP = 15  # a result is smoothed over about this lead, which says more than a bare win

Signs = dict[str, float]


def moved(tuning: Tuning, signs: Signs, by: float) -> Tuning:
    changes = {name: getattr(tuning, name) * math.exp(by * signs[name] * size) for name, size in FACTORS.items()}
    changes |= {name: getattr(tuning, name) + by * signs[name] * size for name, size in OFFSETS.items()}
    return tuning._replace(**changes)


def play_pair(options: argparse.Namespace, job: tuple[int, Tuning, Signs]) -> tuple[Signs, float]:
    """How much better the settings do when pushed with the signs than against them, from both sides."""
    seed, tuning, signs = job
    evaluator, iterations = options.evaluator, options.iterations
    searchers = [tuned_searcher({evaluator: moved(tuning, signs, by)}) for by in (1, -1)]
    score = 0.0
    for side in (0, 1):
        position = Position.new(options.players, seed)
        while not position.finished:
            if position.draw_due:
                position = position.draw(position.random_draw(seed + position.table.marker))
                continue
            query = Query(position, iterations=iterations, seed=seed, evaluator=evaluator, max_suggestions=1)
            position = position.apply(searchers[position.seat_to_move % 2 != side].search(query).turn)
        score += math.tanh((max(position.vp[side::2]) - max(position.vp[1 - side :: 2])) / SOFT_VP)
    return signs, score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("evaluator", type=Evaluator, choices=list(Evaluator))
    parser.add_argument("--players", type=int, choices=[2, 4], default=2)
    parser.add_argument("--pairs", type=int, default=2000)
    parser.add_argument("--iterations", type=int, default=2000)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    tuning, generator = TUNINGS[options.evaluator], random.Random(1)

    def jobs() -> Iterator[tuple[int, Tuning, Signs]]:
        for _ in range(options.pairs):
            yield generator.getrandbits(31), tuning, {name: generator.choice((-1, 1)) for name in FACTORS | OFFSETS}

    with open_pool(options.workers) as pool:
        results = pool.map(partial(play_pair, options), jobs())
        for done, (signs, score) in enumerate(results, 1):
            tuning = moved(tuning, signs, GAIN * score / (1 + 3 * done / options.pairs))
            if done % 50 == 0 or done == options.pairs:
                print(done, ", ".join(f"{name}={value:.3g}" for name, value in tuning._asdict().items()), flush=True)


if __name__ == "__main__":
    main()
