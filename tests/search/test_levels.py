from itertools import pairwise

import pytest

from nippon.engine import Position
from nippon.search import HIGHEST_ELO, LEVELS, LOWEST_ELO, Evaluator, Query, QueryError, Searcher, suggest
from nippon.search.levels import RUNGS, Level, pick, rated

START = Position.new(2, 1)


def test_a_rung_is_played_as_it_was_measured_and_the_levels_rise():
    for rung in RUNGS:
        level = rated(rung.elo)
        assert (level.iterations, level.noise, level.foresight) == pytest.approx(
            (rung.iterations, rung.noise, rung.foresight)
        )
    assert all(low.elo < high.elo for low, high in (*pairwise(RUNGS), *pairwise(LEVELS.values())))


@pytest.mark.parametrize(("foresight", "picked"), [(0.2, 1), (1, 0)])
def test_short_sight_prefers_the_vp_at_hand(foresight, picked):
    assert pick(Level(32, 0.1, foresight), leads=[5, 0], promised_leads=[0, 4], seed=1) == picked


def test_a_higher_rating_wins_and_the_lowest_still_finishes_its_games():
    searcher = Searcher(memory_mib=8)
    for seed in range(4):
        position, stronger = Position.new(2, seed), seed % 2
        while not position.finished:
            if position.draw_due:
                position = position.draw(position.random_draw(seed))
                continue
            elo = 1600 if position.seat_to_move == stronger else LOWEST_ELO
            position = position.apply(searcher.search(Query(position, elo=elo, seed=position.turns_played)).turn)
        assert (position.winners, position.turns_played < 200) == ((stronger,), True)


def test_a_rating_above_those_measured_is_full_strength_and_says_so():
    result = suggest(START, elo=HIGHEST_ELO + 1, iterations=50, seed=1)
    assert result.suggestions == suggest(START, iterations=50, seed=1).suggestions
    assert result.warnings == (
        f"elo: ratings are measured up to {HIGHEST_ELO}, so this is full strength for the budget",
    )


def test_a_rating_with_another_evaluator_gets_a_warning():
    assert suggest(START, elo=900, evaluator=Evaluator.HEURISTIC).warnings == (
        "elo: ratings hold only for the shipped network, and for weights that were calibrated",
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"elo": 0}, f"elo: must be a whole number from {LOWEST_ELO} to 9999, not 0"),
        ({"elo": 900.5}, "elo: must be a whole number"),
        ({"elo": 900, "level": 2}, "elo: give a level or a rating, not both"),
    ],
)
def test_a_faulty_rating_is_refused(fields, message):
    with pytest.raises(QueryError, match=message):
        Query(START, **fields)
