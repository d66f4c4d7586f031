"""What a turn promises its mover, and how far apart two turns are."""

from __future__ import annotations

import math
from typing import NamedTuple

from nippon.search import Suggestion
from nippon.search.forecasts import lead


class Prospect(NamedTuple):
    chance: float  # to win, 0 to 1
    lead: float  # the expected final VP, less the best rival's
    chance_error: float = 0.0  # standard errors
    lead_error: float = 0.0

    @staticmethod
    def of(suggestion: Suggestion, seat: int) -> Prospect:
        chance, vp = suggestion.win_probability[seat], lead(suggestion.expected_vp, seat)
        return Prospect(chance, vp, suggestion.standard_error, suggestion.lead_standard_error)


def too_close_to_call(one: Prospect, other: Prospect) -> bool:
    """Whether both their chances and their leads differ by no more than the standard error of the difference."""
    chances_are_close = abs(one.chance - other.chance) <= _noise(one.chance_error, other.chance_error)
    return chances_are_close and abs(one.lead - other.lead) <= _noise(one.lead_error, other.lead_error)


def _noise(one_error: float, other_error: float) -> float:
    """A deeper search moves two turns of one position partly together, so their errors don't add up in full."""
    return math.sqrt((one_error**2 + other_error**2) / 2)
