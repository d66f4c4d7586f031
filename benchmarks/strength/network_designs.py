"""Compare designs of the network by their errors on searched positions that they were not fitted to.

python -m benchmarks.strength.network_designs save positions.npz --games 10000
python -m benchmarks.strength.network_designs fit positions.npz --units 192 320 --without race contests

Each design starts from nothing. Confirm a better one by games: a tenth of a VP is a large difference here.
"""

import argparse
import operator
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from nippon.arena import open_pool
from nippon.engine import Position
from nippon.engine.stepping import cursor_of
from nippon.search import Network
from nippon.search.network.sight import seen_inputs
from nippon.training.learning.learner import Learner, errors_on
from nippon.training.learning.model import Model
from nippon.training.learning.schedule import Stage, decay_at
from nippon.training.selfplay.games import Games

GAMES_PER_JOB, ITERATIONS = 10, 64
HELD_OUT = 0.1
RATE, STAGES = 1.5e-3, 20


def save(options: argparse.Namespace) -> None:
    seeds = range(options.games // GAMES_PER_JOB)
    jobs = (Games(Network.default(), GAMES_PER_JOB, seed, Stage(ITERATIONS)) for seed in seeds)
    with open_pool() as pool:
        samples = [each for each, _ in pool.map(operator.call, jobs)]
    held_out = max(1, round(HELD_OUT * len(samples)))  # whole games, as those of one game say much the same
    np.savez(options.file, fitted=np.concatenate(samples[held_out:]), held_out=np.concatenate(samples[:held_out]))


def groups() -> Iterator[tuple[str, slice]]:
    """The members of `Inputs`, and their places in a row."""

    def size(value: Any) -> int:
        return 1 if isinstance(value, int) else sum(map(size, value.values() if isinstance(value, dict) else value))

    start = 0
    for name, value in seen_inputs(cursor_of(Position.new(seed=0)))[0].items():
        yield name, slice(start, start := start + size(value))


def fit(options: argparse.Namespace) -> None:
    places = dict(groups())
    for units in options.units:
        for blinded in [None, *options.without]:
            with np.load(options.file) as saved:
                fitted, held_out = saved["fitted"], saved["held_out"]
            if blinded:
                fitted["inputs"][..., places[blinded]] = held_out["inputs"][..., places[blinded]] = 0
            learner = Learner(Model(units), len(fitted), 0, recent_share=1)
            learner.add(fitted)
            for stage in range(STAGES):
                learner.fit(options.steps // STAGES, Stage(ITERATIONS, rate=RATE * decay_at(stage / STAGES)))
            errors = errors_on(learner.average, held_out)
            figures = f"VP error {errors.lead:.3f}, policy loss {errors.policy:.3f}"
            print(f"{units} units{f', without {blinded}' if blinded else ''}: {figures}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["save", "fit"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--units", type=int, nargs="+", default=[320])
    parser.add_argument("--without", nargs="*", default=[], choices=list(dict(groups()))[:-1])
    parser.add_argument("--steps", type=int, default=3000)
    arguments = parser.parse_args()
    (save if arguments.what == "save" else fit)(arguments)
