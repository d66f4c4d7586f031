from dataclasses import replace

import pytest

from nippon.engine import Factory, Record, parse_turn
from nippon.search import QueryError, Searcher, StopFlag
from nippon.search.review import Grade, Review, Verdict, summarise
from tests.helpers import position_with, reference_game

GAME = "standard/2p-1.txt"


@pytest.fixture(scope="module")
def searcher():
    return Searcher(memory_mib=16)


def last_turn(turn):
    """Seat 0 is behind, and wins only by selling its one clock."""
    table = {"marker": 8, "final_turns_left": 1}
    position = position_with(yen=0, coal=0, factories=[Factory("clock-1", 1)], table=table, other={"vp": 20})
    return Record(position, (), (), position).play(turn)


def test_a_thrown_game_is_a_blunder_by_exact_figures(searcher):
    record = last_turn("consolidate")
    verdict = Review(record, iterations=2000, seed=1).verdict(0, searcher)
    best = record.opening.apply(verdict.best)
    assert (verdict.grade, verdict.best.action, best.winners) == (Grade.BLUNDER, "market", (0,))
    assert verdict.win_probability_loss == pytest.approx(1)
    assert verdict.vp_loss == pytest.approx(best.vp[0] - record.position.vp[0])


@pytest.mark.parametrize("colour", ["red", "grey", "black"])
def test_a_turn_as_good_as_the_best_is_the_best(searcher, colour):
    verdict = Review(last_turn(f"market {colour} 4b:clock=5"), iterations=2000, seed=1).verdict(0, searcher)
    assert (verdict.grade, verdict.best, verdict.win_probability_loss, verdict.vp_loss) == (
        "best",
        verdict.played,
        0,
        0,
    )


def test_the_two_turns_are_searched_equally_deeply_within_the_budget():
    class Watched(Searcher):
        def search(self, query, **limits):
            results.append(super().search(query, **limits))
            return results[-1]

    results = []
    wasteful = Record.new(2, 1).play("consolidate")
    verdict = Review(wasteful, iterations=800, seed=1, evaluator="heuristic").verdict(0, Watched(memory_mib=16))
    assert [each.visits for each in results[1].suggestions] == [200, 200]
    assert verdict.iterations == 800


def test_a_seed_gives_the_same_verdicts_in_any_order(searcher):
    review = Review(reference_game(GAME), iterations=200)
    again = Review(reference_game(GAME), iterations=200, seed=review.seed)
    assert [review.verdict(index, searcher) for index in (3, 40)][::-1] == [again.verdict(i, searcher) for i in (40, 3)]


def test_a_stop_or_a_cap_gives_a_verdict_that_says_so(searcher):
    review, stop = Review(reference_game(GAME), time_ms=3_600_000), StopFlag()
    stop.set()
    assert review.verdict(20, searcher, stop=stop).cut_short
    assert review.verdict(20, searcher, time_cap_ms=2).cut_short
    assert not Review(reference_game(GAME), iterations=1).verdict(20, searcher).cut_short


def test_a_bad_budget_is_refused_before_any_search():
    with pytest.raises(QueryError, match="iterations"):
        Review(reference_game(GAME), iterations=0)


def test_a_summary_counts_grades_and_puts_the_worst_turn_first():
    turns = parse_turn("consolidate"), parse_turn("mines red 1")
    even = Verdict(0, 0, *turns, (0.5, 0.5), (100, 100), (0.5, 0.5), (100, 100), 1, False)
    losses = [0.06, 0.3, 0.001, 0.12, 0.02]
    verdicts = [replace(even, index=i, best_win_probability=(0.5 + loss, 0.5 - loss)) for i, loss in enumerate(losses)]
    summary = summarise([*verdicts, replace(even, seat=1)], 0)
    assert summary.grades == {"good": 2, "inaccuracy": 1, "mistake": 1, "blunder": 1}
    assert [verdict.index for verdict in summary.worst] == [1, 3, 0]
    assert summary.mean_win_probability_loss == pytest.approx(sum(losses) / 5)
