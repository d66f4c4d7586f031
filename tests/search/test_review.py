from dataclasses import replace
from pathlib import Path

import pytest

from nippon.engine import Factory, Position, Record, parse_turn
from nippon.search import ExpectedVp, QueryError, Searcher, StopFlag, Suggestion
from nippon.search.review import Grade, Review, Verdict, loss_text, summarise
from nippon.search.review.reasons import why_better
from tests.helpers import OPENING, position_with, reference_game

GAME = "standard/2p-1.txt"
LOPSIDED = Path(__file__).with_name("positions") / "lopsided-game.txt"


@pytest.fixture(scope="module")
def searcher():
    return Searcher(memory_mib=16)


def last_turn(turn, rivals_vp=20):
    """Seat 0 is behind, and wins only by selling its one clock."""
    table = {"marker": 8, "final_turns_left": 1}
    position = position_with(yen=0, coal=0, factories=[Factory("clock-1", 1)], table=table, other={"vp": rivals_vp})
    return Record(position, (), (), position).play(turn)


def test_a_thrown_game_is_a_blunder_by_exact_figures(searcher):
    record = last_turn("consolidate")
    verdict = Review(record, iterations=2000, seed=1).verdict(0, searcher)
    best = record.opening.apply(verdict.best)
    assert (verdict.grade, verdict.best.action, best.winners) == (Grade.BLUNDER, "market", (0,))
    assert verdict.win_probability_loss == pytest.approx(1)
    assert verdict.vp_loss == pytest.approx(best.vp[0] - record.position.vp[0])
    assert verdict.lead_loss == pytest.approx(verdict.vp_loss + record.position.vp[1] - best.vp[1])
    assert verdict.why[0].startswith(f"After the better turn, seat 0 ends with {verdict.vp_loss:.1f} VP more")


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


def test_with_no_time_to_compare_one_search_values_the_turn_played_and_it_is_not_called_the_best(searcher):
    review, stop = Review(Record.new(2, 1).play("consolidate"), time_ms=3_600_000), StopFlag()
    stop.set()
    capped, stopped = review.verdict(0, searcher, time_cap_ms=0), review.verdict(0, searcher, stop=stop)
    assert capped.iterations == 1
    for verdict in (capped, stopped):
        assert (verdict.uncompared, verdict.cut_short, verdict.best, verdict.why) == (True, True, verdict.played, ())
        assert verdict.grade is not Grade.BEST
        assert summarise([verdict], 0).grades == {}


def test_the_loser_of_a_decided_game_still_hears_of_errors(searcher):
    verdict = Review(last_turn("consolidate", rivals_vp=200), iterations=2000, seed=1).verdict(0, searcher)
    assert (verdict.win_probability_loss, verdict.best.action, verdict.is_error) == (0, "market", True)


def verdict_on(played="consolidate", best="mines red 1", win=0.0, vp=(100, 100), index=0):
    """Of seat 0, from even figures. `win` and `vp` are what the best turn adds to its chance, and the VP after it."""
    even, chances = (1 / len(vp),) * len(vp), (1 / len(vp) + win,) * len(vp)
    return Verdict(index, 0, parse_turn(played), parse_turn(best), even, (100,) * len(vp), chances, vp, 1, False)


@pytest.mark.parametrize(
    ("win", "vp", "grade", "text"),
    [
        (0.01, (102, 98), "good", "1.0% win chance and 4.0 VP of lead"),
        (0, (105, 100), "inaccuracy", "5.0 VP of lead"),
        (0, (100, 90), "mistake", "10.0 VP of lead"),  # all of it went to the rival
        (0, (110, 90), "blunder", "20.0 VP of lead"),
        (0.3, (100, 100), "blunder", "30.0% win chance"),
        (0.06, (130, 130), "inaccuracy", "6.0% win chance"),
        (0, (104, 50, 98), "inaccuracy", "6.0 VP of lead"),  # only the best rival counts
    ],
)
def test_the_grade_is_the_worse_of_the_two_losses(win, vp, grade, text):
    verdict = verdict_on(win=win, vp=vp)
    assert (verdict.grade, loss_text(verdict.win_probability_loss, verdict.lead_loss)) == (grade, text)


def why(position, line, best_line):
    lines = {"line": tuple(map(parse_turn, line)), "best_line": tuple(map(parse_turn, best_line))}
    verdict = replace(verdict_on(line[0], best_line[0], vp=(104, 97)), **lines)
    better, worse = (
        Suggestion(verdict.best, 1, (), (), (), (ExpectedVp("ships", ships), ExpectedVp("contracts", contracts)))
        for ships, contracts in (((15, 7), (9, 10)), ((10, 10), (10, 10)))
    )
    return why_better(position, verdict, better, worse)


def test_the_reasons_compare_both_seats_after_equally_many_turns():
    line = ["knowledge red 1", "mines red 1", "consolidate"]
    assert why(Record.parse(OPENING).position, line, ["knowledge red 2", "mines red 2"]) == (
        "After the better turn, seat 0 should end with 4.0 VP more and seat 1 should end with 3.0 VP less.",
        "By source, seat 0 gains 5.0 on ships, and loses 1.0 on contracts.",
        "By source, seat 1 loses 3.0 on ships.",
        "The gain 2 turns into the two lines: seat 0 has 1 more knowledge step; seat 1 has 2000 less yen.",
        "The price, which the search finds worth paying: seat 0 has 2000 less yen; seat 1 has 1 more coal step.",
    )


def test_a_scoring_that_only_one_line_has_reached_is_no_gain():
    played = next(
        each
        for each in Record.load(LOPSIDED).turns
        if each.before.table.marker == 4 and each.before.apply(each.turn).table.marker == 5
    )
    position = Position(replace(played.before.table, seat_to_move=0), played.before.components)
    scoring = next(turn for turn in position.legal_turns() if position.apply(turn).table.marker == 5)
    waiting = next(turn for turn in position.legal_turns() if turn.worker and position.apply(turn).vp == position.vp)
    sentences = why(position, [str(waiting)], [str(scoring)])
    assert position.apply(scoring).vp[1] > position.vp[1]
    assert "VP earned" not in " ".join(sentences)
    assert sentences[-1].startswith("Only the better turn's line has brought the second scoring, which pays seat 0 ")


def test_recurring_errors_are_what_the_costliest_errors_share():
    errors = [
        ("consolidate", "mines red 1", 6),
        ("consolidate", "mines red 2", 7),
        ("invest red silk-1", "invest red lens-1", 30),
        ("invest red silk-2", "invest red lens-1", 10),
        ("mines red 1", "mines blue 1", 9),  # only once
        ("mines red 1", "mines blue 1", 2),  # no error
        ("ships red 1", "knowledge red 1", 5),
        ("trains red 1", "knowledge red 1", 5),
    ]
    verdicts = [verdict_on(*turns, vp=(100 + vp, 100), index=at) for at, (*turns, vp) in enumerate(errors)]
    assert [(each.text, each.indexes, each.lead_loss) for each in summarise(verdicts, 0).recurring_errors] == [
        ("Built the wrong factory", (2, 3), 40),
        ("Chose consolidate where mines was better", (0, 1), 13),
        ("Chose another action where knowledge was better", (6, 7), 10),
    ]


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
