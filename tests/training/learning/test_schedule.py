import pytest

from nippon.training.learning.schedule import stage_at

SHARES = [step / 20 for step in range(1, 21)]


@pytest.mark.parametrize("from_nothing", [False, True])
def test_the_games_get_deeper_and_the_steps_smaller(from_nothing):
    stages = [stage_at(share, from_nothing) for share in SHARES]
    iterations, rates = [stage.iterations for stage in stages], [stage.rate for stage in stages]
    assert (iterations, rates) == (sorted(set(iterations)), sorted(set(rates), reverse=True))
    assert 0 < rates[-1] < rates[0] / 5


def test_only_a_run_from_nothing_begins_one_turn_ahead():
    assert [stage_at(0, from_nothing).one_turn for from_nothing in (False, True)] == [False, True]
