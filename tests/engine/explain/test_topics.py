import pytest

from nippon.engine import Components, names
from nippon.engine.explain.topics import topic_name, topics
from tests.engine.generators import component_set
from tests.engine.support import changed


def texts(components, players=2):
    return {topic.name: topic.text for topic in topics(components, players)}


@pytest.mark.parametrize("name", ["shipped", "smallest", "largest"])
def test_every_action_and_achievement_has_its_rule(name):
    found = texts(component_set(name))
    assert found.keys() >= {*names.ACTIONS, topic_name("contracts"), topic_name("wages")}
    assert all(achievement in found["achievements"] for achievement in names.ACHIEVEMENTS)


def test_the_numbers_are_those_of_the_box_and_the_table():
    usual, own = texts(Components.default()), texts(changed({"costs.wage": 2500, "transport.ship_places": 0}), 3)
    assert "Pay 3000 yen in wages" in usual["consolidate"]
    assert "Pay 2500 yen in wages" in own["consolidate"]
    assert "each ship pays 2 VP in a region where you are first or second." in usual["ships"]
    assert "each ship pays 2 VP." in own["ships"]
    assert ("A city holds 2 tiles" in usual["market"], "A city holds 3 tiles" in own["market"]) == (True, True)
