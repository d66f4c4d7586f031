"""Information-set Monte Carlo tree search."""

from nippon.search.evaluators import Evaluator
from nippon.search.levels import LEVELS, Level
from nippon.search.mcts.stop import StopFlag
from nippon.search.network import Network, NetworkError
from nippon.search.query import Query, QueryError
from nippon.search.result import Result, Stats, StopReason, Suggestion
from nippon.search.searcher import Searcher, greedy_turn, suggest

__all__ = [
    "LEVELS",
    "Evaluator",
    "Level",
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
    "greedy_turn",
    "suggest",
]
