"""Levels: beatable opponents, set by iterations and choice noise so that a busy machine plays the same."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    """A level with noise spends its iterations on different turns, to have some to pick from, and looks no further."""

    iterations: int
    noise: float  # in VP: a turn that is expected to be this much worse is 1/e as likely; 0 plays the best


LEVELS = {
    1: Level(32, 3.6),
    2: Level(32, 2.5),
    3: Level(32, 1.6),
    4: Level(32, 0.7),
    5: Level(32, 0.0),
    6: Level(160, 0.0),
    7: Level(1000, 0.0),
    8: Level(8000, 0.0),
}
_WORST_LOSS_IN_NOISES = 2  # beyond this a turn is never picked, so a weak level errs but does not blunder


def pick(level: Level, leads: Sequence[float], seed: int) -> int:
    """Which of the ranked turns the level plays, given the VP lead that the mover expects from each."""
    if not level.noise:
        return 0
    losses = [(max(leads) - lead) / level.noise for lead in leads]
    weights = [math.exp(-loss) if loss <= _WORST_LOSS_IN_NOISES else 0.0 for loss in losses]
    return random.Random(seed).choices(range(len(leads)), weights)[0]
