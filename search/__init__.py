"""Information-set Monte Carlo tree search."""

from nippon.search.evaluators import Evaluator
from nippon.search.levels import HIGHEST_ELO, LEVELS, LOWEST_ELO, Level
from nippon.search.mcts.stop import StopFlag
from nippon.search.network import Network, NetworkError
from nippon.search.query import Query, QueryError
from nippon.search.result import ExpectedVp, Result, Stats, StopReason, Suggestion
from nippon.search.searcher import Searcher, greedy_turn, suggest

__all__ = [
    "HIGHEST_ELO",
    "LEVELS",
    "LOWEST_ELO",
    "Evaluator",
    "ExpectedVp",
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
