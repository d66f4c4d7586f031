"""What a line comes to: the shares of the win, the lead, and the VP by source."""

from collections.abc import Sequence

from nippon.engine import Position
from nippon.engine.records import vp_sources
from nippon.engine.stepping import Cursor
from nippon.search.evaluators import DEFAULT_EVALUATOR, TUNINGS
from nippon.search.mcts.judge import Judge
from nippon.search.network import Network, network_judge, weights_for
from nippon.search.network.inference import NetworkJudge
from nippon.search.network.sources import expected_sources
from nippon.search.result import ExpectedVp, Suggestion

EARNED, UNEXPLAINED = "earned", "unexplained"
TO_COME = vp_sources.SOURCES[1:]


class Forecaster:
    """Splits the totals of any evaluator. Where the search's own network can't, the shipped one does."""

    def __init__(self, start: Cursor, judge: Judge, network: Network | None) -> None:
        self._start, self._earned = start, ExpectedVp(EARNED, tuple(map(float, start.vp)))
        if isinstance(judge, NetworkJudge) and weights_for(network or Network.default(), start.compiled).knows_sources:
            self._judge = judge
        else:
            self._judge = network_judge(Network.default(), start.compiled)

    def by_source(self, steps: Sequence[int], totals: Sequence[float]) -> tuple[ExpectedVp, ...]:
        """`steps` are those of a line of whole turns. The last part is what the forecasts leave of the totals."""
        to_come = expected_sources(self._judge, self._start, steps)
        rest = tuple(total - sum(parts) for total, *parts in zip(totals, self._earned.vp, *to_come, strict=True))
        return self._earned, *map(ExpectedVp, TO_COME, to_come), ExpectedVp(UNEXPLAINED, rest)


def wins_of(end: Position) -> list[float]:
    """By seat, with ties split."""
    return [(seat in end.winners) / len(end.winners) for seat in range(end.players)]


def best_rival(vp: Sequence[float], seat: int) -> int:
    return max((other for other in range(len(vp)) if other != seat), key=vp.__getitem__)


def lead(vp: Sequence[float], seat: int) -> float:
    rivals = list(vp)
    return rivals.pop(seat) - max(rivals)


def merit(suggestion: Suggestion, seat: int) -> float:
    """The chance to win, and a little for the lead: what a search ranks turns by."""
    tuning = TUNINGS[DEFAULT_EVALUATOR]
    return tuning.win_weight * suggestion.win_probability[seat] + tuning.lead_weight * lead(
        suggestion.expected_vp, seat
    )
