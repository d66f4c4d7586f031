"""Games come to an end, though rivals take no workers or the set leaves little worth doing."""

import pytest

from nippon.engine import Components, Position
from nippon.engine.components import SHIPPED_SETS
from nippon.search import LEVELS, Query, Searcher
from tests.helpers import components_with
from tests.search.support import saved_position

DRAGS = "this game drags on"


def played_out(position, budgets, warnings=None):
    """`budgets` has the query's fields for each seat that searches. The others only consolidate."""
    searcher = Searcher(memory_mib=16)
    while not position.finished:
        seed = position.turns_played
        if position.draw_due:
            position = position.draw(position.random_draw(seed))
        elif budget := budgets.get(position.seat_to_move):
            result = searcher.search(Query(position, seed=seed, max_suggestions=1, **budget))
            position = position.apply(result.turn)
            if warnings is not None:
                warnings += result.warnings
        else:
            position = position.apply("consolidate")
    return position


@pytest.mark.parametrize(("players", "limit"), [(2, 200), (4, 600)])
@pytest.mark.parametrize("level", [pytest.param(n, marks=[pytest.mark.slow] if n > 6 else []) for n in LEVELS])
def test_every_level_ends_the_game_against_idlers(level, players, limit):
    end = played_out(Position.new(players, level), {0: {"level": level}})
    assert end.turns_played < limit
    assert end.winners == (0,)


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_that_was_won_long_ago_is_ended_and_the_answer_says_why(level):
    """The leader has few actions left. It must produce before it sells, and outbid the map's tiles by little."""
    position = saved_position("won-game")
    [warning] = Searcher().search(Query(position, iterations=100)).warnings
    assert DRAGS in warning
    assert played_out(position, {position.seat_to_move: {"level": level}}).turns_played < 200


@pytest.mark.parametrize("iterations", [50, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("seed", range(4))
def test_bots_end_a_game_in_which_nobody_can_afford_a_factory(seed, iterations):
    start = Position.new(3, seed, components_with(factory=15_000))
    assert played_out(start, {seat: {"iterations": iterations} for seat in range(3)}).turns_played < 180


@pytest.mark.parametrize("name", SHIPPED_SETS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_time_costs_nothing_in_a_lopsided_game_at_the_usual_pace(name, players):
    budgets, warnings = {seat: {"level": 1 if seat else 6} for seat in range(players)}, []
    end = played_out(Position.new(players, 1, Components.shipped(name)), budgets, warnings)
    assert warnings == []
    assert end.vp[0] > min(end.vp) + 30
