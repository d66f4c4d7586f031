import threading
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest

from nippon import api
from nippon.engine import NipponError, Position, Record
from nippon.search import LEVELS, Evaluator, Query, QueryError, Searcher, StopFlag, StopReason, suggest
from tests.helpers import OPENING, position_with, reference_game
from tests.search.support import lead

HOUR = 3_600_000


@pytest.fixture
def position():
    return reference_game("standard/3p-1.txt").turns[40].before


@pytest.fixture
def opening():
    return Record.parse(OPENING).position


@pytest.mark.parametrize("evaluator", Evaluator)
def test_a_seed_and_iterations_give_one_answer_from_a_record_or_a_message(position, evaluator):
    searcher, query = Searcher(), Query(position, iterations=1500, seed=7, evaluator=evaluator)
    first = searcher.search(query)
    searcher.search(Query(Position.new(4, 1), iterations=500))  # what a searcher did before leaves no trace
    from_message = api.position_from_json(api.position_to_json(position))
    assert searcher.search(replace(query, position=from_message)).suggestions == first.suggestions
    assert searcher.search(replace(query, seed=8)).suggestions != first.suggestions
    assert (first.stats.iterations, first.stats.stop_reason) == (1500, StopReason.ITERATIONS)


def test_with_no_seed_it_reports_one_that_repeats_the_search(position):
    first = suggest(position, iterations=500)
    assert suggest(position, iterations=500, seed=first.stats.seed).suggestions == first.suggestions


def test_a_line_stops_at_the_next_draw_though_the_search_looks_beyond():
    played = next(played for played in reference_game("standard/2p-1.txt").turns if len(played.draw) > 8)
    result = suggest(played.before, iterations=3000, seed=1, only_turns=[played.turn])
    assert result.suggestions[0].line == (played.turn,)
    assert result.stats.depth > 2


@pytest.mark.parametrize("evaluator", Evaluator)
def test_suggestions_are_ranked_real_alternatives_with_figures_for_every_seat(evaluator):
    position = reference_game("standard/4p-1.txt").turns[1].before
    suggestions = suggest(position, iterations=5000, seed=1, max_suggestions=6, evaluator=evaluator).suggestions
    plans = {replace(each.turn, worker=None, regions=tuple(sorted(each.turn.regions))) for each in suggestions}
    assert len(plans) == len(suggestions) == 6
    for higher, lower in pairwise(suggestions):
        assert higher.win_probability[1] >= lower.win_probability[1] or lead(higher, 1) >= lead(lower, 1)
    for each in suggestions:
        assert (sum(each.win_probability), len(each.expected_vp), each.line[0]) == (pytest.approx(1), 4, each.turn)
        ahead = position
        for turn in each.line:
            ahead = ahead.apply(turn)
    assert len(suggestions[0].line) > 1


def test_a_lone_legal_turn_is_answered_at_once():
    stuck = position_with(yen=0, coal=0, blueprints=0)
    result = suggest(stuck, time_ms=HOUR)
    assert (str(result.turn), result.stats.stop_reason) == ("consolidate", StopReason.ONLY_TURN)


def test_each_limit_is_named(position):
    searcher, stop = Searcher(), StopFlag()
    assert searcher.search(Query(position, time_ms=5)).stats.stop_reason is StopReason.TIME
    assert searcher.search(Query(position, time_ms=HOUR), time_cap_ms=0).stats.stop_reason is StopReason.TIME_CAP
    threading.Timer(0.01, stop.set).start()
    stopped = searcher.search(Query(position, time_ms=HOUR), stop=stop)
    assert stopped.stats.stop_reason is StopReason.STOPPED
    assert position.is_complete(stopped.turn)


@pytest.mark.parametrize("interval_ms", [0, 0.5])
def test_progress_reports_do_not_change_the_answer(position, interval_ms):
    query, reports = Query(position, iterations=20_000, seed=1), []
    watched = Searcher().search(query, on_progress=reports.append, progress_interval_ms=interval_ms)
    assert watched.suggestions == Searcher().search(query).suggestions
    assert reports
    assert {report.stats.stop_reason for report in reports} == {None}


def test_a_search_with_no_time_left_answers_for_each_turn(opening):
    turns = list(opening.legal_turns())[:50]
    result = Searcher().search(Query(opening, only_turns=turns), time_cap_ms=0)
    assert result.stats.iterations == 50
    assert {each.turn for each in result.suggestions} == set(turns)


def test_every_suggestion_has_its_line_when_the_time_ends_the_search(opening):
    """The budget doubles until the machine gets far enough in it."""
    results = (suggest(opening, time_ms=20 * 2**doublings, seed=1) for doublings in range(10))
    result = next(each for each in results if each.stats.iterations > 2000)
    assert (result.stats.stop_reason, len(result.suggestions)) == (StopReason.TIME, 5)
    assert min(len(each.line) for each in result.suggestions) > 2


def test_a_kept_tree_serves_the_next_timed_search_of_the_same_game_and_no_other(opening):
    def first_depth(searcher, **fields):
        """After one iteration, in the position that an earlier search expected."""
        line = searcher.search(Query(opening, iterations=5000, seed=1, max_suggestions=1)).suggestions[0].line
        query = Query(opening.apply(line[0]).apply(line[1]), seed=1, only_turns=[line[2]], **fields)
        return searcher.search(query, time_cap_ms=0).stats.depth

    assert first_depth(Searcher(keep_tree=True), time_ms=HOUR) > 2
    assert first_depth(Searcher(keep_tree=True), time_ms=HOUR, iterations=10**6) == 1
    assert first_depth(Searcher(keep_tree=True), time_ms=HOUR, evaluator="heuristic") == 1
    assert first_depth(Searcher(), time_ms=HOUR) == 1


@pytest.mark.parametrize("start", ["ships", "ships blue 4", "invest white", "consolidate"])
def test_a_partial_turn_is_finished(opening, start):
    suggestions = suggest(opening, iterations=400, partial_turn=start).suggestions
    assert all(str(each.turn).startswith(start) and opening.is_complete(each.turn) for each in suggestions)


def test_after_an_upgrade_that_it_would_not_make_any_action_may_follow():
    position = position_with(blueprints=4)
    result = suggest(position, iterations=3000, partial_turn="upgrade coal", max_suggestions=99, evaluator="heuristic")
    assert {"mines", "invest"} <= {each.turn.action for each in result.suggestions}


def test_turns_to_compare_are_searched_equally_and_each_is_answered(opening):
    turns = ["consolidate", "ships red 3 1", "ships blue 1 3", "invest white silk-1"]
    suggestions = suggest(opening, iterations=2000, only_turns=turns, max_suggestions=1).suggestions
    assert {str(each.turn): each.visits for each in suggestions} == dict.fromkeys(turns, 500)
    assert len(suggest(opening, iterations=1, only_turns=turns).suggestions) == 4


def test_turns_to_leave_out_go_in_any_order_but_only_in_their_colour(opening):
    turns = [turn for turn in opening.legal_turns() if str(turn) not in ("ships blue 1 2", "ships blue 2 1")]
    turns = [replace(turn, regions=turn.regions[::-1]) for turn in turns]
    result = suggest(opening, iterations=50, exclude_turns=turns)
    assert [(each.turn.worker, sorted(each.turn.regions)) for each in result.suggestions] == [("blue", [1, 2])]


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_is_set_by_iterations_and_a_budget_only_shortens_it(position, level):
    assert Query(position, level=level).time_limit_ms is None
    assert Query(position, level=level, iterations=10**9).iteration_limit == LEVELS[level].iterations
    assert Query(position, level=level, iterations=1).iteration_limit == 1


def test_a_level_with_full_sight_errs_within_its_bound_and_repeats_for_a_seed():
    losses = []
    for seed, played in enumerate(reference_game("standard/2p-1.txt").turns):
        seat, ask = played.before.seat_to_move, partial(suggest, played.before, level=3, seed=seed, max_suggestions=99)
        suggestions = ask().suggestions
        leads = [each.expected_vp[seat] - each.expected_vp[1 - seat] for each in suggestions]
        losses.append(max(leads) - leads[0])
        assert ask(threads=2).suggestions == suggestions
    assert sum(loss > 0 for loss in losses) > len(losses) / 4
    assert LEVELS[3].noise < max(losses) <= 2 * LEVELS[3].noise


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"time_ms": 0}, "time_ms: must be above 0"),
        ({"time_ms": float("nan")}, "time_ms: must be above 0"),
        ({"iterations": 0}, "iterations: must be a whole number from 1"),
        ({"seed": -1}, "seed: must be a whole number from 0"),
        ({"level": 9}, "level: must be a whole number from 0 to 8, not 9"),
        ({"evaluator": "playot"}, "evaluator: unknown evaluator 'playot'; did you mean 'playout'"),
        ({"partial_turn": "produce"}, "partial_turn: cannot produce: seat 0 has no factory"),
        ({"only_turns": ["produce"]}, r"only_turns\[0\]: cannot produce"),
        ({"only_turns": ["consolidate", "prdouce"]}, r"only_turns\[1\]: "),
        ({"clock_ms": -1}, "clock_ms: must be from 0"),
        ({"increment_ms": 5}, "increment_ms: it needs a clock"),
        ({"variety_vp": float("nan")}, "variety_vp: must be from 0"),
        ({"exclude_turns": [""]}, r"exclude_turns\[0\]: "),
        ({"only_turns": "consolidate"}, "only_turns: must be a list"),
        ({"only_turns": ["consolidate"], "partial_turn": "mines"}, r"only_turns\[0\]: does not begin with"),
        ({"only_turns": ["consolidate"], "exclude_turns": ["consolidate"]}, "exclude_turns: these leave no turn"),
        ({"partial_turn": "consolidate", "exclude_turns": ["consolidate"]}, "exclude_turns: these leave no turn"),
    ],
)
def test_a_faulty_query_is_refused_by_field(opening, fields, message):
    with pytest.raises(QueryError, match=message):
        Query(opening, **fields)


def test_a_listed_turn_that_is_not_possible_here_is_ignored_with_a_warning(opening):
    result = suggest(opening, iterations=50, only_turns=["produce", "consolidate"], exclude_turns=["export"])
    assert [str(each.turn) for each in result.suggestions] == ["consolidate"]
    assert [each.partition(": cannot")[0] for each in result.warnings] == ["exclude_turns[0]", "only_turns[0]"]
    assert all(each.endswith("; it was ignored") for each in result.warnings)


def test_variety_plays_other_turns_but_only_those_that_are_nearly_as_good():
    opening, searcher, played = Position.new(2, 0), Searcher(), set()
    for seed in range(12):
        query = Query(opening, iterations=600, seed=seed, max_suggestions=4)
        best, varied = searcher.search(query).suggestions, searcher.search(replace(query, variety_vp=2)).suggestions
        listed = [{turn.turn for each in found for turn in (each, *each.variants)} for found in (best, varied)]
        assert listed[0] == listed[1]
        assert lead(varied[0], 0) >= lead(best[0], 0) - 2
        assert searcher.search(replace(query, variety_vp=2, max_suggestions=1)).turn == varied[0].turn
        played.add(varied[0].turn)
    assert len(played) > 1


def test_a_finished_game_or_a_pending_draw_says_so():
    record = reference_game("standard/2p-1.txt")
    played = next(played for played in record.turns if played.draw)
    with pytest.raises(QueryError, match="position: the game is over"):
        Query(record.position)
    with pytest.raises(QueryError, match=r"position: a draw of \d+ workers? is due"):
        Query(played.before.apply(played.turn))


def test_a_searcher_refuses_what_it_cannot_do():
    with pytest.raises(NipponError, match="threads must be from 1"):
        Searcher(threads=0)
    with pytest.raises(NipponError, match="at least 1 MiB for each thread"):
        Searcher(threads=2, memory_mib=1)
