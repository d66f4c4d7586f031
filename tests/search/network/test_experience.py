import pytest

from nippon.engine import Components
from nippon.engine.components import SHIPPED_SETS
from nippon.search import Network
from nippon.search.network import network_of, subnets_of, unfamiliar
from nippon.search.network.experience import numbers_beside_training
from nippon.training.selfplay.boxes import FIRST_TRAINING_BOX, varied_components
from tests.engine.generators import component_set
from tests.engine.support import changed


def test_the_sets_of_training_lie_within_the_stated_ranges():
    varied = map(varied_components, range(FIRST_TRAINING_BOX, FIRST_TRAINING_BOX + 60))
    for components in (*map(Components.shipped, SHIPPED_SETS), *varied):
        for players in (2, 3, 4):
            numbers = numbers_beside_training(components, players)
            assert [number for number in numbers if not number.lowest <= number.value <= number.highest] == []
            assert unfamiliar(Network.default(), components, players) == ()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players.2.transport_spaces": 24}, "players.2.transport_spaces is 24 (2 to 6 in training)"),
        ({"costs.wage": 3}, "costs.wage is 3 (2000 to 4000 in training)"),
        ({"goods.storage": 9}, "goods.storage is 9 (only 4 in training)"),
        ({"factories.silk-1": {"once": {"vp": 50}}}, "factories.silk-1.once.vp is 50 (0 to 8 in training)"),
    ],
)
def test_a_number_far_outside_is_named(changes, words):
    advice = "`nippon fit FILE` fits it to them"
    warning = f"the network may misjudge these components: {words}; {advice}"
    assert unfamiliar(Network.default(), changed(changes), 2) == (warning,)


def test_many_such_numbers_make_one_short_warning():
    (warning,) = unfamiliar(Network.default(), component_set("largest"), 4)
    assert (warning.count("in training"), "more numbers are as far out" in warning) == (3, True)


def test_nothing_is_said_of_another_table_size_or_another_network():
    components, subnet = changed({"players.2.transport_spaces": 24}), subnets_of(Network.default())[0]
    assert unfamiliar(Network.default(), components, 3) == ()
    assert unfamiliar(network_of(subnet._replace(payload=bytes(len(subnet.payload)))), components, 2) == ()
