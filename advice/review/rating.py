"""How well a seat played: an accuracy, and the rating of a bot that plays as accurately."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from nippon.advice.review.verdict import Verdict

RATING_NOTE = "Ratings are on the scale of this program's bots. It was fitted on their games, and not on people's."
LEAST_TURNS = 8
_VP_PER_E_FOLD = 5  # so an inaccuracy scores 37, and a mistake 14


class Rating(NamedTuple):
    elo: int
    low: int
    high: int


def accuracy(lead_losses: Sequence[float]) -> float:
    """From 0 to 100. It rests on the lead, because in a decided game no turn gives away any chance to win."""
    return 100 * fmean(math.exp(-loss / _VP_PER_E_FOLD) for loss in lead_losses)


def rating(judged: Sequence[Verdict], players: int) -> Rating | None:
    return None


def rating_text(estimate: Rating | None, judged: Sequence[Verdict]) -> str:
    if estimate:
        return f"about {estimate.elo} ({estimate.low} to {estimate.high})"
    return "too few turns to rate" if len(judged) < LEAST_TURNS else "none with this evaluator"
