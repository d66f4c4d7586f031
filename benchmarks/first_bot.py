"""Baselines for tournaments: the search before its tuning, with the first network or with the shipped one.

nippon tournament mcts python:benchmarks/first_bot.py:FirstSearch --sprt --move-time 10
"""

from functools import cache
from pathlib import Path

from nippon.engine import Position, Turn
from nippon.search import Evaluator, Network, Query, Searcher
from nippon.search.evaluators import Tuning
from nippon.search.searcher import tuned_searcher


@cache
def first_searcher() -> Searcher:
    """One for all games, as a built-in bot has: a new one would spend its first turns on fresh memory."""
    return tuned_searcher({Evaluator.NETWORK: Tuning(exploration=2.5, first_play=0.5)})


class FirstSearch:
    network = Network.default()

    def choose(self, position: Position, seed: int, time_ms: int) -> Turn:
        query = Query(position, time_ms=time_ms, seed=seed, network=self.network, max_suggestions=1)
        return first_searcher().search(query).turn


class FirstNetwork(FirstSearch):
    network = Network.load(Path(__file__).with_name("first.nnet"))  # made by `first_network.py`
