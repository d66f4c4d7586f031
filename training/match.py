"""Short matches between two networks on one set, to find which plays it better."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from nippon.common.pools.pool import Pool
from nippon.engine import Components, Position
from nippon.search import Network, Query, Searcher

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
        wins, leads = zip(*pool.map(self.rotation, seeds), strict=True)
        return Outcome(len(wins) * self.players, fmean(wins), fmean(leads), stdev(leads) / len(leads) ** 0.5)

    def rotation(self, seed: int) -> tuple[float, float]:
        """The challenger's share of the wins, and its mean lead."""
        searchers = {network: Searcher(memory_mib=8) for network in (self.challenger, self.holder)}
        wins, leads = [], []
        for seat in range(self.players):
            position, generator = Position.new(self.players, seed, self.components), random.Random(seed)
            while not position.finished:
                if position.draw_due:
                    position = position.draw(position.random_draw(generator.getrandbits(32)))
                    continue
                network = self.challenger if position.seat_to_move == seat else self.holder
                query = Query(position, iterations=ITERATIONS, seed=seed % 2**32, max_suggestions=1, network=network)
                position = position.apply(searchers[network].search(query).turn)
            wins.append((seat in position.winners) / len(position.winners))
            leads.append((self.players * position.vp[seat] - sum(position.vp)) / (self.players - 1))
        return fmean(wins), fmean(leads)
