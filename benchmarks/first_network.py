"""Train the baseline of `first_bot.py`: 64 units, 15 minutes of plain TD(λ), on one core.

taskset -c 0 python benchmarks/first_network.py first.nnet
"""

import sys
from pathlib import Path

from nippon.arena import open_pool
from nippon.training.learning.schedule import TD_STAGE, Stage, decay_at
from nippon.training.run import Trainer, TrainingPlan

MINUTES = 15
UNITS = 64


class PlainRun(Trainer):
    def _stage(self) -> Stage:
        return TD_STAGE._replace(rate=TD_STAGE.rate * decay_at(self.seconds / (60 * MINUTES)))


if __name__ == "__main__":
    run = PlainRun(TrainingPlan(Path(sys.argv[1]), MINUTES, None, None, UNITS, seed=1))
    with open_pool(1) as pool:
        run.train(pool, lambda progress: None)
    run.finish()
    print(f"{run.games} games")
