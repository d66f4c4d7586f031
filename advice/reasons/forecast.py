"""The sources of VP in which two turns differ, and by enough to say so.

What a turn does now, the other line often does later, and where VP come from depends on the plan that follows. So most
differences between two forecasts don't survive the game, and only large ones count as sure.
`benchmarks/advice/reasons.py` plays both turns out, and checks the sign of those that are named.
"""

from nippon.advice.reasons.aftermath import Aftermath
from nippon.engine.names import Achievement
from nippon.engine.records.vp_sources import ACHIEVEMENT_SOURCES
from nippon.engine.turns.turn import covered_achievement
from nippon.search import Suggestion
from nippon.search.forecasts import TO_COME, best_rival

CONTESTED = "regions"  # what one seat takes here, another loses
_ON_THE_MAP = (CONTESTED, "ships", ACHIEVEMENT_SOURCES[Achievement.REGIONS])
# A difference is sure from so many VP.
_USUALLY, _IF_CONTESTED, _IF_COVERED, _IF_WAGES, _IF_SETTLED = 6, 8, 3, 2, 1


class Forecast:
    """By how many VP each source should favour the first of two turns: for the contested one, over the best rival."""

    def __init__(self, one: Suggestion, other: Suggestion, after: Aftermath, after_other: Aftermath) -> None:
        seat, rival = after.seat, best_rival(other.expected_vp, after.seat)
        own, its = dict(one.expected_vp_by_source), dict(other.expected_vp_by_source)
        if not own or not its:  # a server's answer that has no explanations
            own = its = dict.fromkeys(TO_COME, (0.0,) * len(one.expected_vp))
        self.leans = {source: own[source][seat] - its[source][seat] for source in TO_COME}
        self.leans[CONTESTED] -= own[CONTESTED][rival] - its[CONTESTED][rival]
        self.is_exact = bool(after.board.position.winners and after_other.board.position.winners)
        self._is_last_turn = not after.game_left and not after_other.game_left
        covers = map(covered_achievement, (one.turn, other.turn))
        self._covered = [ACHIEVEMENT_SOURCES[each] for each in covers if each]
        self.sure = {source: vp for source, vp in self.leans.items() if abs(vp) >= self._sure_from(source)}

    def _sure_from(self, source: str) -> float:
        if self.is_exact or (self._is_last_turn and source not in _ON_THE_MAP):
            return _IF_SETTLED
        if source in self._covered:
            return _IF_COVERED
        return {CONTESTED: _IF_CONTESTED, "unpaid_wages": _IF_WAGES}.get(source, _USUALLY)

    def main_parts(self, total: float) -> dict[str, float]:
        """Of those that are sure: the largest gain, and another if that leaves less of the total unexplained."""
        gain = max(self.sure, key=self.sure.__getitem__, default=None)
        if gain is None or self.sure[gain] < 0:
            return {}
        rest = total - self.sure[gain]
        helpful = [source for source, vp in self.sure.items() if source != gain and abs(rest - vp) < abs(rest)]
        helpful.sort(key=lambda source: abs(rest - self.sure[source]))
        return {source: self.sure[source] for source in (gain, *helpful[:1])}
