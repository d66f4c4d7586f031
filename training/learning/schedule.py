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
    return 0.03 + 0.97 * (1 + math.cos(math.pi * min(progress, 1))) / 2


def stage_at(progress: float, minutes: float, from_nothing: bool) -> Stage:
    """`progress` runs from 0 to 1, over so many minutes."""
    decay = decay_at(progress)
    if not from_nothing:  # a longer run has time to recover from larger steps
        return Stage(False, round(64 * 2.5**progress), min(1e-3, 1e-4 * math.sqrt(minutes)) * decay, 5)
    if progress < _TD_SHARE:
        return TD_STAGE
    return Stage(False, round(48 * 4**progress), 1.5e-3 * decay, 5 + 6 * progress)
