import pytest

from nippon.engine import Position
from nippon.search import Query, StopReason, suggest
from nippon.search.clock import allotment
from tests.helpers import reference_game


@pytest.mark.parametrize(("clock_ms", "increment_ms"), [(200, 0), (60_000, 0), (1000, 1000), (10, 5000)])
@pytest.mark.parametrize("seems", [0.5, 1, 2])
def test_a_clock_lasts_even_if_every_turn_is_hard_and_the_length_misjudged(clock_ms, increment_ms, seems):
    for turns_left in range(60, 0, -1):
        clock_ms -= allotment(clock_ms, increment_ms, max(1, round(seems * turns_left))).most_ms + 0.3
        assert clock_ms > 0
        clock_ms += increment_ms


def test_an_open_choice_gets_more_time_than_a_clear_one():
    time = allotment(60_000, 0, 28)
    assert time.is_spent(time.usual_ms, effort=0.95)
    assert not time.is_spent(time.usual_ms, effort=0.3)


def test_the_turns_left_are_foreseen_closely():
    for name in ("standard/2p-4.txt", "standard/4p-1.txt"):
        turns = reference_game(name).turns
        players = turns[0].before.players
        for index in range(0, len(turns), 7):
            left = len(turns[index::players])
            assert abs(Query(turns[index].before)._first_turns.scope().own_turns_left - left) <= 2 + 0.3 * left


@pytest.mark.parametrize("clock_ms", [0, 300])
def test_a_clock_alone_ends_a_search_with_a_legal_turn(clock_ms):
    result = suggest(position := Position.new(2, 1), clock_ms=clock_ms)
    assert result.stats.stop_reason == StopReason.TIME
    assert position.apply(result.turn).turns_played == 1
