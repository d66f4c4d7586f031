"""Where a turn's expected VP come from, and where it gains and loses against another."""

from collections.abc import Iterator, Sequence

from nippon.common.text import listed
from nippon.engine.records import vp_sources
from nippon.engine.stepping import Cursor
from nippon.engine.turns.turn import covered_achievement
from nippon.search.mcts.judge import Judge
from nippon.search.network import Network, network_judge, weights_for
from nippon.search.network.inference import NetworkJudge
from nippon.search.network.sources import expected_sources
from nippon.search.result import ExpectedVp, Suggestion

EARNED = "earned"
LABELS = {EARNED: "Earned so far"} | {source: vp_sources.LABELS[source] for source in vp_sources.SOURCES[1:]}
_TO_COME = tuple(LABELS)[1:]
_WORDS = {source: ("the " if "achievement" in source else "") + label.lower() for source, label in LABELS.items()}
_WORDS["unpaid_wages"] = "wages"
_MOST_NAMED = 2  # of the gains, and of the losses
_WORTH_NAMING = 0.25  # VP


class Forecaster:
    """Splits the totals of any evaluator. Where the search's own network can't, the shipped one does."""

    def __init__(self, start: Cursor, judge: Judge, network: Network | None) -> None:
        self._start, self._earned = start, ExpectedVp(EARNED, tuple(map(float, start.vp)))
        if isinstance(judge, NetworkJudge) and weights_for(network or Network.default(), start.compiled).knows_sources:
            self._judge = judge
        else:
            self._judge = network_judge(Network.default(), start.compiled)

    def by_source(self, steps: Sequence[int], totals: Sequence[float]) -> tuple[ExpectedVp, ...]:
        """`steps` are those of a line of whole turns."""
        return self._earned, *map(ExpectedVp, _TO_COME, expected_sources(self._judge, self._start, steps, totals))


def best_rival(vp: Sequence[float], seat: int) -> int:
    return max((other for other in range(len(vp)) if other != seat), key=vp.__getitem__)


def lead(vp: Sequence[float], seat: int) -> float:
    return vp[seat] - vp[best_rival(vp, seat)]


def comparison(own: Suggestion, other: Suggestion, seat: int, others_name: str) -> str:
    """One sentence, without its full stop."""
    more = lead(own.expected_vp, seat) - lead(other.expected_vp, seat)
    verdict = f"{abs(more):.1f} VP {'better' if more > 0 else 'worse'}" if round(more, 1) else "the same"
    chance = own.win_probability[seat] - other.win_probability[seat]
    if round(chance, 3) and round(more, 1) * chance <= 0:
        verdict += f", but its chance to win is {abs(100 * chance):.1f} points {'higher' if chance > 0 else 'lower'}"
    parts = list(changes_by_source(own, other, seat))
    rival = best_rival(own.expected_vp, seat)
    if abs(rivals := own.expected_vp[rival] - other.expected_vp[rival]) >= _WORTH_NAMING:
        parts.append(f"leaves seat {rival} with {abs(rivals):.1f} {'more' if rivals > 0 else 'less'}")
    return f"Against {others_name}, its lead is {verdict}" + (f": it {'; it '.join(parts)}" if parts else "")


def changes_by_source(own: Suggestion, other: Suggestion, seat: int) -> Iterator[str]:
    """Like "gains 4.0 on ships", and then the losses: the largest, but first an achievement that a turn covers."""
    covered = {
        vp_sources.ACHIEVEMENT_SOURCES[each] for each in map(covered_achievement, (own.turn, other.turn)) if each
    }
    pairs = zip(own.expected_vp_by_source, other.expected_vp_by_source, strict=True)
    changes = [(one.vp[seat] - two.vp[seat], one.source) for one, two in pairs]
    for verb, sign in (("gains", 1), ("loses", -1)):
        ranked = sorted(((source in covered, sign * change, source) for change, source in changes), reverse=True)
        if named := [f"{size:.1f} on {_WORDS[source]}" for _, size, source in ranked if size >= _WORTH_NAMING]:
            yield f"{verb} {listed(named[:_MOST_NAMED], 'and')}"
