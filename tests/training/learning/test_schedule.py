import pytest

from nippon.engine import Components
from nippon.search import Network
from nippon.search.network.shelf import judging_part
from nippon.training.learning.schedule import FROM_NOTHING, ON_A_KNOWN_SET, ON_A_NEW_SET, ON_MANY_SETS
from nippon.training.plan import Plan
from tests.helpers import scarce

SCHEDULES = [FROM_NOTHING, ON_MANY_SETS, ON_A_NEW_SET, ON_A_KNOWN_SET]
SHARES = [step / 20 for step in range(1, 21)]


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_the_games_get_deeper_and_the_steps_smaller(schedule):
    stages = [schedule.stage_at(share) for share in SHARES]
    iterations, rates = [stage.iterations for stage in stages], [stage.rate for stage in stages]
    assert (iterations, rates) == (sorted(iterations), sorted(set(rates), reverse=True))
    assert len(set(iterations)) >= min(len(SHARES), schedule.last_iterations - schedule.first.iterations)
    assert 0 < rates[-1] < rates[0] / 5
    assert schedule.stage_at(1.5) == stages[-1]


def test_only_a_run_from_nothing_begins_one_turn_ahead():
    assert [schedule for schedule in SCHEDULES if schedule.stage_at(0).one_turn] == [FROM_NOTHING]


def test_only_weights_that_know_the_set_take_small_steps_on_it():
    shipped, two = Network.default(), frozenset({2})
    fitted = judging_part(shipped, Components.default(), 2)
    assert Plan(shipped, scarce(), two).schedule() == Plan(fitted, scarce(), two).schedule() == ON_A_NEW_SET
    assert Plan(shipped, Components.default()).schedule() == ON_A_KNOWN_SET
    assert Plan(fitted, scarce(), two, starts_near=True).schedule() == ON_A_KNOWN_SET
    assert (Plan(shipped).schedule(), Plan(None, scarce()).schedule()) == (ON_MANY_SETS, FROM_NOTHING)
