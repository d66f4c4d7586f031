"""How a run spends its time: cheap games and large steps first, deep games and small steps last."""

import math
from typing import NamedTuple

_TD_SHARE = 0.04  # of a run from nothing


class Stage(NamedTuple):
    one_turn: bool
    iterations: int
    rate: float
    reuse: float  # how often each sample is learnt from, on average


def stage_at(progress: float, from_nothing: bool) -> Stage:
    """`progress` runs from 0 to 1."""
    decay = 0.03 + 0.97 * (1 + math.cos(math.pi * min(progress, 1))) / 2
    if not from_nothing:
        return Stage(False, 256, 2e-4 * decay, 6)
    if progress < _TD_SHARE:
        return Stage(True, 40, 2e-3, 4)
    return Stage(False, round(48 * 4**progress), 1.5e-3 * decay, 5 + 6 * progress)
