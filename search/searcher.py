"""Runs queries on trees that it keeps from one search to the next."""

import math
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from nippon.engine import NipponError, Position, Turn
from nippon.engine.stepping import cursor_of
from nippon.search.evaluators import DEFAULT_EVALUATOR, TUNINGS, Evaluator, Tuning, make_judge
from nippon.search.levels import LEVELS
from nippon.search.mcts.stop import StopFlag
from nippon.search.mcts.tree import Tree
from nippon.search.query import MAX_COUNT, Query
from nippon.search.ranking import rank
from nippon.search.result import Result, Stats, StopReason

MAX_THREADS = 256
_MIB = 1 << 20
_SPARE_SHARE = 1 / 64  # of the memory, for all that is not nodes
_LONE_TURN_ITERATIONS = 32  # enough for an estimate of the outcome
_LONGEST_STINT = 0.1  # seconds without a look at Python's signals


class Searcher:
    """Serves one search at a time. Each thread grows a tree of its own, and their first turns are added up."""

    def __init__(self, threads: int = 1, memory_mib: int = 256) -> None:
        if not 1 <= threads <= MAX_THREADS:
            raise NipponError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
        if memory_mib < threads:
            raise NipponError(f"a search needs at least 1 MiB for each thread, so {threads} MiB, not {memory_mib}")
        self._trees = [Tree(int(memory_mib * _MIB * (1 - _SPARE_SHARE)) // threads) for _ in range(threads)]
        self._lock = threading.Lock()
        self._tunings = TUNINGS

    def search(
        self,
        query: Query,
        *,
        time_cap_ms: float | None = None,
        stop: StopFlag | None = None,
        on_progress: Callable[[Result], object] | None = None,
        progress_interval_ms: float = 100,
    ) -> Result:
        """Answer a query. However early it is stopped or capped, the result holds a legal turn.

        `on_progress` gets the result so far, on this thread, while the search waits. It does not change the answer.
        """
        with self._lock, ThreadPoolExecutor(len(self._trees)) as helpers:
            run = _Run(self._trees, query, self._tunings, time_cap_ms, stop or StopFlag())
            interval = progress_interval_ms / 1000 if on_progress else math.inf
            report_at = interval
            while (reason := run.advance(helpers, min(_LONGEST_STINT, report_at - run.elapsed()))) is None:
                if on_progress and run.elapsed() >= report_at:
                    on_progress(run.result(None))
                    report_at = run.elapsed() + interval
            return run.result(reason)


class _Run:
    """One search under way."""

    def __init__(
        self,
        trees: list[Tree],
        query: Query,
        tunings: dict[Evaluator, Tuning],
        time_cap_ms: float | None,
        stop: StopFlag,
        one_turn: bool = False,
    ) -> None:
        self.started = time.monotonic()
        self.query, self.stop = query, stop
        self.seed = secrets.randbits(32) if query.seed is None else query.seed
        self.evaluator = Evaluator(query.evaluator or DEFAULT_EVALUATOR)
        self.time_limit = (query.time_limit_ms or math.inf) / 1000
        self.time_cap = math.inf if time_cap_ms is None else time_cap_ms / 1000
        scope, root = query._scope, cursor_of(query.position)
        self.iterations = min(
            query.iteration_limit or MAX_COUNT, _LONE_TURN_ITERATIONS if scope.lone_turn else MAX_COUNT
        )
        self.one_turn = one_turn or bool(query.level and LEVELS[query.level].noise and not query.only_turns)
        self.trees = []
        for index, tree in enumerate(trees[: max(1, self.iterations // len(scope.beginnings))]):
            judge = make_judge(self.evaluator, root.compiled, query.network)
            tuning, seed = tunings[self.evaluator]._asdict(), self.seed | index << 32
            tree.start(root, judge, tuning, seed, scope.beginnings, scope.excluded, scope.unpruned, self.one_turn)
            self.trees.append(tree)
            if tree.one_turn or query.level:  # more trees would repeat the first, or change the level's strength
                break

    def elapsed(self) -> float:
        return time.monotonic() - self.started

    def advance(self, helpers: ThreadPoolExecutor, seconds: float) -> StopReason | None:
        """Search for at most so long. Says why the search is over, if it is."""
        seconds = min(seconds, min(self.time_limit, self.time_cap) - self.elapsed())
        share, extra = divmod(self.iterations, len(self.trees))
        others = [helpers.submit(tree.run, share, seconds, self.stop) for tree in self.trees[1:]]
        self.trees[0].run(share + extra, seconds, self.stop)
        for other in others:
            other.result()
        if self.query._scope.lone_turn:
            return StopReason.ONLY_TURN
        if self.trees[0].solved:
            return StopReason.ITERATIONS if self.one_turn else StopReason.SOLVED
        if sum(tree.iterations for tree in self.trees) >= self.iterations:
            return StopReason.ITERATIONS
        if self.stop.is_set():
            return StopReason.STOPPED
        if self.elapsed() >= min(self.time_limit, self.time_cap):
            return StopReason.TIME if self.time_limit <= self.time_cap else StopReason.TIME_CAP
        return None

    def result(self, reason: StopReason | None) -> Result:
        trees = self.trees
        suggestions = rank(trees, self.query, self.seed, trees[0].one_turn)
        nodes = sum(tree.used for tree in trees)
        stats = Stats(
            iterations=sum(tree.iterations for tree in trees),
            elapsed_ms=self.elapsed() * 1000,
            seed=self.seed,
            stop_reason=reason,
            evaluator=self.evaluator,
            threads=len(trees),
            nodes=nodes,
            tree_fill=min(1.0, nodes / sum(tree.capacity for tree in trees)),
            depth=max(tree.depth for tree in trees),
        )
        return Result(suggestions, stats)


def suggest(position: Position, *, threads: int = 1, **query_fields: Any) -> Result:
    """One search. It takes the fields of `Query`. For many searches, keep a `Searcher`."""
    return Searcher(threads).search(Query(position, **query_fields))


def greedy_turn(position: Position, seed: int = 0) -> Turn:
    """The turn that the heuristic likes best, looking no further."""
    query = Query(position, iterations=100_000, seed=seed, max_suggestions=1, evaluator=Evaluator.HEURISTIC)
    run = _Run([Tree(32 * _MIB)], query, TUNINGS, None, StopFlag(), one_turn=True)
    with ThreadPoolExecutor(1) as helpers:
        return run.result(run.advance(helpers, math.inf)).turn
