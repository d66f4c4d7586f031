"""How a run spends its time: cheap games and large steps first, deep games and small steps last."""

import math
from typing import NamedTuple

_TD_SHARE = 0.04  # of a run from nothing


class Stage(NamedTuple):
    one_turn: bool
    iterations: int
    rate: float
    reuse: float  # how often each sample is learnt from, on average


TD_STAGE = Stage(True, 40, 2e-3, 4)


def decay_at(progress: float) -> float:
    return 0.1 + 0.9 * (1 + math.cos(math.pi * min(progress, 1))) / 2


def stage_at(progress: float, from_nothing: bool) -> Stage:
    """`progress` runs from 0 to 1."""
    decay = decay_at(progress)
    if not from_nothing:  # with larger steps it learns the latest games by heart, and forgets what it knew
        return Stage(False, round(64 * 1.5**progress), 2.5e-4 * decay, 3)
    if progress < _TD_SHARE:
        return TD_STAGE
    return Stage(False, round(48 * 4**progress), 8e-4 * decay, 4)
