"""Short matches between two networks on one set, to find which plays it better."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from nippon.common.pools.pool import Pool
from nippon.engine import Components, Position
from nippon.search import Network
from nippon.search.forecasts import wins_of
from nippon.search.playing import played_out, search_player

ITERATIONS = 100


class Outcome(NamedTuple):
    """From the challenger's side. It has one seat at each table."""

    games: int
    win_rate: float
    lead: float  # its VP less the mean of the others', which says much more than who won
    error: float  # the standard error of the lead


@dataclass(frozen=True)
class Match:
    challenger: Network
    holder: Network
    components: Components
    players: int

    def play(self, pool: Pool, seeds: Iterable[int]) -> Outcome:
        """Each seed is a set-up, which the challenger plays from every seat. It takes at least two."""
        return self.outcome_of(pool.map(self.rotation, seeds))

    def outcome_of(self, rotations: Iterable[tuple[float, float]]) -> Outcome:
        wins, leads = zip(*rotations, strict=True)
        return Outcome(len(wins) * self.players, fmean(wins), fmean(leads), stdev(leads) / len(leads) ** 0.5)

    def rotation(self, seed: int) -> tuple[float, float]:
        """The challenger's share of the wins, and its mean lead."""
        ours, theirs = (search_player(iterations=ITERATIONS, network=each) for each in (self.challenger, self.holder))
        start, wins, leads = Position.new(self.players, seed, self.components), [], []
        for seat in range(self.players):
            end = played_out(start, [ours if each == seat else theirs for each in range(self.players)], seed).position
            wins.append(wins_of(end)[seat])
            leads.append((self.players * end.vp[seat] - sum(end.vp)) / (self.players - 1))
        return fmean(wins), fmean(leads)
