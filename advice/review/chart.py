"""The figures of a review's charts, which are those of its verdicts.

Each turn has two points: the best turn's figures, and then those of the turn played. So a line drops at an error by
just what the error lost. Between turns it moves with the draws, and with what a later search sees.
"""

from collections.abc import Sequence
from typing import NamedTuple

from nippon.advice.review.verdict import Verdict
from nippon.search.forecasts import lead


class Step(NamedTuple):
    verdict: Verdict
    before: tuple[float, ...]  # by seat
    after: tuple[float, ...]
    shows_error: bool  # an error can lose in one chart's figure, and not in the other's


class Chart(NamedTuple):
    name: str
    title: str
    steps: list[Step]
    ticks: list[tuple[float, str]]  # five, evenly spaced, from the lowest value to the highest

    def height(self, value: float) -> float:
        """From 0 to 1."""
        low, high = self.ticks[0][0], self.ticks[-1][0]
        return (value - low) / (high - low)


def charts(verdicts: Sequence[Verdict]) -> tuple[Chart, Chart]:
    chances, leads = [], []
    for each in verdicts:
        points, vp = each.shown_loss if each.is_error else (0, 0)
        chances.append(Step(each, each.best_win_probability, each.win_probability, points > 0))
        leads.append(Step(each, _leads(each.best_expected_vp), _leads(each.expected_vp), vp > 0))
    widest = 10 * (1 + int(max((abs(vp) for step in leads for vp in (*step.before, *step.after)), default=0) // 10))
    halves = [widest * half // 2 for half in range(-2, 3)]
    return (
        Chart("chances", "Chance to win", chances, [(quarter / 4, f"{25 * quarter}%") for quarter in range(5)]),
        Chart("leads", "Expected lead, in VP", leads, [(vp, f"{vp:+}" if vp else "0") for vp in halves]),
    )


def _leads(vp: Sequence[float]) -> tuple[float, ...]:
    return tuple(lead(vp, seat) for seat in range(len(vp)))
