"""The table of the network's view of each effect says what the inputs and the traits do."""

from functools import reduce

import pytest

from nippon.engine import names
from nippon.engine.components.effects import EFFECTS, GAINS, TRIGGERS
from nippon.engine.stepping import Phase, cursor_of
from nippon.search.network.effects import TRIGGERS_SEEN_AS, VIEWS
from nippon.search.network.sight import seen_inputs, seen_traits
from tests.engine.support import changed
from tests.helpers import position_with

FACTORY = "silk-1"
INVEST = list(names.Action).index(names.Action.INVEST)


def sight_of(bonus):
    """The traits of building a factory with this bonus, and its owner's inputs afterwards."""
    components = changed({f"factories.{FACTORY}": bonus})
    ships, trains = (1, 0, 0, 0), (0, 1, 1, 0)
    cursor = cursor_of(position_with(components, knowledge_step=3, ships=ships, trains=trains)).after(INVEST)
    cursor.take(cursor.legal_steps()[0])
    step = names.FACTORIES.index(FACTORY)
    traits = seen_traits(cursor, step)
    cursor.take(step)
    if cursor.phase in (Phase.SITE, Phase.ACHIEVEMENT):
        cursor.take(cursor.legal_steps()[0])
    return traits, seen_inputs(cursor)[0]


def test_every_effect_has_a_line():
    assert list(VIEWS) == [f"{effect.group}.{effect.key}" for effect in EFFECTS]


@pytest.mark.parametrize("effect", VIEWS)
def test_an_effect_shows_where_its_line_says(effect):
    view, (group, key) = VIEWS[effect], effect.split(".")
    bare_traits, bare_inputs = sight_of({})
    traits, inputs = sight_of({group: {key: max(view.amounts)}})
    changed_traits = {kind for kind in traits | bare_traits if traits.get(kind) != bare_traits.get(kind)}
    assert changed_traits - {"lasting_worth"} == {view.trait, "worth"} - {"lasting_worth"}
    assert view.trait in changed_traits
    own, bare = (reduce(dict.get, view.input.split("."), each) for each in (inputs, bare_inputs))
    assert own != bare


@pytest.mark.parametrize("effect", VIEWS)
def test_an_effect_is_seen_while_its_factory_is_on_offer(effect):
    group, key = effect.split(".")
    bare = {f"factories.{factory}": {} for factory in names.FACTORIES}
    components = changed(bare | {f"factories.{FACTORY}": {group: {key: max(VIEWS[effect].amounts)}}})
    levels = seen_inputs(cursor_of(position_with(components)))[0]["offer"]["levels"]
    assert [level["best"] > 0 for level in levels] == [True, False, False]


@pytest.mark.parametrize("path", TRIGGERS_SEEN_AS)
def test_a_trigger_is_seen_as_the_lasting_effect_that_it_equals(path):
    trigger, action, gain = path.split(".")
    effect, amount = TRIGGERS_SEEN_AS[path], 2048 if gain == "yen" else 2
    share = amount // list(TRIGGERS_SEEN_AS.values()).count(effect)
    traits, inputs = sight_of({trigger: {action: {gain: amount}}})
    equal_traits, equal_inputs = sight_of({"lasting": {effect: share}})
    assert traits[f"lasting.{effect}"] == equal_traits[f"lasting.{effect}"]
    assert inputs["means"]["lasting"] == equal_inputs["means"]["lasting"]


@pytest.mark.parametrize(("trigger", "action"), [(trigger, each) for trigger in TRIGGERS for each in TRIGGERS[trigger]])
def test_every_trigger_is_seen_before_it_pays(trigger, action):
    for gain in GAINS:
        traits, inputs = sight_of({trigger: {str(action): {gain.key: 1000 if gain.is_yen else 1}}})
        seen = inputs["effects"]["triggers"]
        assert [worth > 0 for worth in seen.pop("worth")] == [each is action for each in names.Action]
        assert [kind for kind, amount in seen.items() if amount] == ["steps" if "steps" in gain.key else gain.key]
        assert traits["lasting_worth"] > 0
