"""Threads share one tree. CI also runs these under the thread sanitizer."""

import threading
from functools import reduce

import pytest

from nippon.engine import Position
from nippon.search import Evaluator, Query, Searcher, StopFlag, StopReason
from nippon.search.mcts.root.results import turns_found
from tests.helpers import reference_game


@pytest.fixture
def position():
    return reference_game("standard/3p-1.txt").turns[40].before


@pytest.mark.parametrize("evaluator", Evaluator)
@pytest.mark.parametrize(("threads", "memory_mib"), [(2, 64), (4, 4)])
def test_no_iteration_is_lost_and_every_line_is_legal(position, evaluator, threads, memory_mib):
    query = Query(position, iterations=20_001, max_suggestions=2000, evaluator=evaluator)
    searcher = Searcher(threads, memory_mib)
    result = searcher.search(query)
    assert (result.stats.threads, result.stats.iterations) == (threads, 20_001)
    assert sum(turns_found(searcher._root).values()) == 20_001
    assert (result.stats.tree_fill == 1) == (memory_mib == 4)
    for each in result.suggestions[:20]:
        reduce(Position.apply, each.line, position)


def test_threads_look_as_deep_as_one_does_with_all_their_iterations():
    """Separate trees would reach the depth of 1,000 iterations. A search's depth is one line's, so it takes many."""

    def depth(threads, iterations):
        searcher, turns = Searcher(threads, 64), reference_game("standard/2p-4.txt").turns[:40]
        queries = [Query(played.before, iterations=iterations, seed=1, max_suggestions=1) for played in turns]
        return sum(searcher.search(query).stats.depth for query in queries)

    assert depth(4, 4000) > (depth(1, 4000) + depth(1, 1000)) / 2


def test_a_search_can_be_watched_and_stopped_while_its_threads_run(position):
    stop, seen = StopFlag(), []

    def watch(result):
        seen.append(result.stats.iterations)
        if len(seen) == 4:
            stop.set()

    query = Query(position, iterations=2**31)
    result = Searcher(3, 16).search(query, stop=stop, on_progress=watch, progress_interval_ms=0)
    assert result.stats.stop_reason is StopReason.STOPPED
    assert sorted([*seen, result.stats.iterations]) == [*seen, result.stats.iterations]
    assert len(seen) == 4


def test_an_error_in_a_report_ends_the_threads(position):
    searcher, before = Searcher(3, 16), threading.active_count()
    with pytest.raises(ZeroDivisionError):
        searcher.search(Query(position, iterations=2**31), on_progress=lambda _: 1 / 0, progress_interval_ms=1)
    assert threading.active_count() == before
    assert searcher.search(Query(position, iterations=100)).stats.iterations == 100


def test_turns_to_compare_and_to_leave_out_hold_with_threads(position):
    first, second, *_ = (each.turn for each in Searcher().search(Query(position, iterations=500, seed=1)).suggestions)
    compared = Searcher(4, 64).search(Query(position, iterations=4000, only_turns=[first, second]))
    assert [each.visits for each in compared.suggestions] == [2000, 2000]
    others = Searcher(4, 64).search(Query(position, iterations=4000, exclude_turns=[first]))
    assert position.apply(first) not in {position.apply(each.turn) for each in others.suggestions}
