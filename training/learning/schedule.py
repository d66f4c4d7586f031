"""How a run spends its time: cheap games and large steps first, deep games and small steps last."""

import math
from typing import NamedTuple

_ITERATIONS_PER_JOB = 1200  # times about a hundred turns: half a second or so


class Stage(NamedTuple):
    """How games are played and learnt from, at one moment of a run."""

    iterations: int
    trace_decay: float = 0.75  # the λ of the value's targets
    rate: float = 8e-4
    reuse: float = 4  # how often each sample is learnt from, on average
    batch: int = 1024
    one_turn: bool = False  # plain TD(λ): the iterations go to different turns, and none looks further
    scouts: bool = False

    @property
    def games_per_job(self) -> int:
        return _ITERATIONS_PER_JOB // self.iterations

    def steps_for(self, samples: int) -> int:
        return max(1, round(samples * self.reuse / self.batch))


class Schedule(NamedTuple):
    first: Stage
    last_iterations: int
    last_trace_decay: float
    one_turn_share: float = 0  # of the run
    scouting_share: float = 0

    def stage_at(self, progress: float) -> Stage:
        """`progress` runs from 0 to 1."""
        if progress < self.one_turn_share:
            return _ONE_TURN_AHEAD
        first, progress = self.first, min(progress, 1)
        return first._replace(
            iterations=round(first.iterations * (self.last_iterations / first.iterations) ** progress),
            trace_decay=first.trace_decay + progress * (self.last_trace_decay - first.trace_decay),
            rate=first.rate * decay_at(progress),
            scouts=progress < self.scouting_share,
        )


_ONE_TURN_AHEAD = Stage(40, rate=2e-3, one_turn=True)
FROM_NOTHING = Schedule(Stage(48), 192, 0.75, one_turn_share=0.04)
# What pays on a new set shows late in its games. Long traces carry that back soon, and many games even out the luck.
ON_A_NEW_SET = Schedule(Stage(32, 0.95, rate=8e-4, reuse=0.7, batch=512), 48, 0.85)
ON_A_KNOWN_SET = ON_A_NEW_SET._replace(first=ON_A_NEW_SET.first._replace(rate=2.5e-4))  # so as not to forget it
SCOUTING = Schedule(Stage(32, 0.95, rate=1.1e-3, reuse=0.7, batch=512), 32, 0.92)
ON_MANY_SETS = Schedule(Stage(32, 0.92, rate=4e-4, reuse=0.7, batch=512), 48, 0.85, scouting_share=0.75)


def decay_at(progress: float) -> float:
    return 0.1 + 0.9 * (1 + math.cos(math.pi * progress)) / 2
