"""A won game is finished, though the rivals take no workers."""

import pytest

from nippon.engine import Position
from nippon.search import LEVELS, Query, Searcher
from tests.search.support import saved_position


def against_idle_seats(position, level):
    searcher = Searcher(memory_mib=16)
    while not position.finished:
        seed, turn = position.turns_played, "consolidate"
        if position.draw_due:
            position = position.draw(position.random_draw(seed))
            continue
        if position.seat_to_move == 0:
            turn = searcher.search(Query(position, level=level, seed=seed, max_suggestions=1)).turn
        position = position.apply(turn)
    return position


@pytest.mark.parametrize(("players", "limit"), [(2, 200), (4, 600)])
@pytest.mark.parametrize("level", [pytest.param(n, marks=[pytest.mark.slow] if n > 6 else []) for n in LEVELS])
def test_every_level_ends_the_game(level, players, limit):
    end = against_idle_seats(Position.new(players, level), level)
    assert end.turns_played < limit
    assert end.winners == (0,)


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_that_was_won_long_ago_is_ended_and_the_answer_says_why(level):
    """The leader has few actions left. It must produce before it sells, and outbid the map's tiles by little."""
    position = saved_position("won-game")
    [warning] = Searcher().search(Query(position, iterations=100)).warnings
    assert "bring its end nearer" in warning
    assert against_idle_seats(position, level).turns_played < 200


def test_nobody_hurries_who_would_not_win_or_was_asked_about_certain_turns():
    searcher, won = Searcher(), saved_position("won-game")
    assert not searcher.search(Query(won.apply("consolidate"), iterations=50)).warnings
    assert not searcher.search(Query(won, iterations=50, only_turns=["consolidate"])).warnings


def test_a_lopsided_game_at_the_usual_pace_is_played_in_full():
    searcher, position = Searcher(memory_mib=16), Position.new(2, 1)
    while not position.finished:
        if position.draw_due:
            position = position.draw(position.random_draw(position.turns_played))
            continue
        level = 6 if position.seat_to_move else 1
        result = searcher.search(Query(position, level=level, seed=position.turns_played, max_suggestions=1))
        assert not result.warnings
        position = position.apply(result.turn)
    assert position.vp[1] > position.vp[0] + 30
