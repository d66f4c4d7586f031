"""The sources of VP in which two turns differ by enough to say so.

The network forecasts each source. Small differences between two forecasts are mostly its own error, so only large ones
count. `benchmarks/advice/reasons.py` plays both turns out, and checks the sign of those that are named.
"""

from nippon.advice.reasons.aftermath import Aftermath
from nippon.search import Suggestion
from nippon.search.forecasts import TO_COME, best_rival

CONTESTED = "regions"  # what one seat takes here, another loses
_SURE_FROM = 3.0  # VP


def differences(one: Suggestion, other: Suggestion, seat: int) -> dict[str, float]:
    """By how many VP each source should favour the first turn. The contested one counts against the best rival."""
    rival = best_rival(other.expected_vp, seat)
    own, its = dict(one.expected_vp_by_source), dict(other.expected_vp_by_source)
    found = {source: own[source][seat] - its[source][seat] for source in TO_COME}
    found[CONTESTED] -= own[CONTESTED][rival] - its[CONTESTED][rival]
    return found


def sure_differences(one: Suggestion, other: Suggestion, after: Aftermath, after_other: Aftermath) -> dict[str, float]:
    is_exact = after.board.position.winners and after_other.board.position.winners
    least = 1 if is_exact else _SURE_FROM
    return {source: vp for source, vp in differences(one, other, after.seat).items() if abs(vp) >= least}
