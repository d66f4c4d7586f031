"""Information-set Monte Carlo tree search."""

from nippon.search.evaluators import Evaluator
from nippon.search.levels import HIGHEST_ELO as HIGHEST_ELO
from nippon.search.levels import LEVELS as LEVELS
from nippon.search.levels import LOWEST_ELO as LOWEST_ELO
from nippon.search.mcts.stop import StopFlag
from nippon.search.network import Network, NetworkError
from nippon.search.network.shelf import Shelf as Shelf
from nippon.search.query import Query, QueryError
from nippon.search.result import ExpectedVp as ExpectedVp
from nippon.search.result import Result, Stats, StopReason, Suggestion
from nippon.search.searcher import Searcher, suggest
from nippon.search.searcher import greedy_turn as greedy_turn

__all__ = [
    "Evaluator",
    "Network",
    "NetworkError",
    "Query",
    "QueryError",
    "Result",
    "Searcher",
    "Stats",
    "StopFlag",
    "StopReason",
    "Suggestion",
    "suggest",
]
