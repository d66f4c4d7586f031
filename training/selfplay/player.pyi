from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nippon.engine.stepping import Cursor
from nippon.search.network.inference import NetworkJudge

class SampleScales(NamedTuple):
    no_choice: int
    whole_win: int
    whole_share: int

SAMPLE: np.dtype[np.void]
SCALES: SampleScales

class SelfPlayer:
    def __init__(
        self,
        tuning: Mapping[str, float],
        *,
        iterations: int,
        one_turn: bool,
        trace_decay: float,
        temperature: float,
        policy_temperature: float,
    ) -> None: ...
    def play(self, start: Cursor, judge: NetworkJudge, seed: int) -> NDArray[np.void]: ...
