"""What the weaker ratings are worth on a set. How much short sight costs, and how well `greedy` plays, depend on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean, stdev

from nippon.engine import Components, Position
from nippon.search import Network, greedy_turn
from nippon.search.levels import GREEDY_ELO, MEASURED_RATINGS
from nippon.search.network.file import MOST_SHIFT
from nippon.search.playing import played_out, search_player
from nippon.training.selfplay.boxes import training_box

_ELO_PER_DEVIATION = 290  # of the lead: one side is then ahead in four games of five
_PRIOR_GAMES = 15  # the earlier figure counts as much as so many games of a link


@dataclass(frozen=True)
class Ladder:
    """Called with a seed, each measured rating plays the one below it, or `greedy`, and it gives their leads."""

    network: Network  # with no shifts
    components: Components | None

    def __call__(self, seed: int) -> list[int]:
        start, seat = Position.new(2, seed, self.components or training_box(seed)), seed % 2
        rungs = [greedy_turn, *(search_player(elo=elo, network=self.network) for elo in MEASURED_RATINGS)]
        ends = [played_out(start, pair[::-1] if seat == 0 else pair, seed).position for pair in pairwise(rungs)]
        return [end.vp[seat] - end.vp[1 - seat] for end in ends]


def fitted_shifts(earlier: Sequence[int], leads: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """By how much each measured rating plays above its label. Leads tell that sooner than wins would."""
    if len(leads) < 2:
        return tuple(earlier)
    trust = len(leads) / (len(leads) + _PRIOR_GAMES)
    gaps = (_ELO_PER_DEVIATION * fmean(link) / max(1, stdev(link)) for link in zip(*leads, strict=True))
    found = (GREEDY_ELO + above - label for above, label in zip(accumulate(gaps), MEASURED_RATINGS, strict=True))
    shifts = (old + trust * (new - old) for old, new in zip(earlier, found, strict=True))
    return tuple(round(max(-MOST_SHIFT, min(shift, MOST_SHIFT))) for shift in shifts)
