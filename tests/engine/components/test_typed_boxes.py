"""Components files as people type them, the shipped sets, and sets from a form."""

import json
import re

import pytest

from nippon.engine import Components, ComponentsError, NipponError
from nippon.engine.components import SHIPPED_SETS
from nippon.engine.components.comparison import differences, mark_of
from nippon.engine.components.doubts import doubts
from nippon.engine.components.forms import components_from_json
from tests.engine.support import changed
from tests.helpers import effects, standard

TEXT = standard().text


def faults(read, text):
    with pytest.raises(ComponentsError) as caught:
        read(text)
    return [str(fault) for fault in caught.value.faults]


def retyped(old, new):
    """The shipped file with one change, and the number of its line."""
    return TEXT.replace(old, new, 1), TEXT.count("\n", 0, TEXT.index(old)) + 1


AMOUNTS = [
    "6,000",
    "6 000",
    "6'000",
    "6k",
    "6 K",
    "\u00a56000",
    "6000 yen",
    "06000",
    "\uff16000",
    "\u00a56,000",
]


@pytest.mark.parametrize(
    ("old", "new", "key", "advice"),
    [
        *(("factory = 6000", f"factory = {typed}", "costs.factory", f"6000 instead of {typed}") for typed in AMOUNTS),
        ("wage = 3000", "wage = 2.5k", "costs.wage", "2500 instead of 2.5k"),
        (
            "[1000, 3000, 6000]",
            "[1,000, 3,000,6,000]",
            "costs.track_steps",
            "1000 instead of 1,000",
        ),
        ("yen = 7000", "yen = 7,500", "contracts.4", "7500 instead of 7,500"),
        ("{ ships = 2 }", "{ multiplier = x2 }", "factories.lens-4", "2 instead of x2"),
    ],
)
def test_an_amount_as_people_write_it_is_refused_with_its_line_its_key_and_what_to_type(old, new, key, advice):
    text, line = retyped(old, new)
    assert faults(Components, text) == [f"{key}: line {line}: write {advice}"]


@pytest.mark.parametrize(
    ("old", "new", "key", "advice"),
    [
        ("wage = 3000", "factory = 3000", "costs.factory", "this key is given twice"),
        ("= true", "= True", "transport.trains_need_tile", "true or false"),
        ('"stand-in-1"', "\u201cAnn's box\u201d", "name", "straight quotes"),
        ('["bento", "lens"]', '["bento", lens]', "levels.2", "straight quotes"),
        ("storage = 4", "storage: 4", "goods", "write 'key = value'"),
        ("storage = 4", "storage = 4 // four", "goods.storage", "# before a remark"),
        ("wage = 3000", "wage =", "costs.wage", "write a whole number"),
        ("wage = 3000", "wage = 3000 each", "costs.wage", "# before a remark"),
        ("[0, 1, 2, 3]", "[0, 1 2, 3]", "cities.foreign", "put a comma between"),
        ("{ ships = 2 } }", "{ ships = 2 }", "factories.lens-4", "} after the last"),
    ],
)
def test_other_broken_syntax_has_its_line_and_key_too(old, new, key, advice):
    text, line = retyped(old, new)
    [fault] = faults(Components, text)
    assert re.match(rf"{key}: line {line}, column \d+: cannot read '", fault)
    assert advice in fault


def test_a_dot_for_thousands_is_sound_toml_and_is_reported_with_the_other_faults():
    text = TEXT.replace("factory = 6000", "factory = 6.000").replace("wage = 3000", "wage = -1  # True, 3,000")
    assert faults(Components, text) == [
        "costs.factory: write 6000 instead of 6.000",
        "costs.wage: must be at least 0, not -1",
    ]


@pytest.mark.parametrize(
    ("key", "value", "size", "meant"),
    [
        ("costs.wage", 3, "small", 3000),
        ("costs.factory", 600, "small", 6000),
        ("costs.transport", 50000, "large", 5000),
        ("contracts.1.yen", 5, "small", 5000),
        ("contracts.5.vp", 80, "large", 8),
        ("tracks.income.values", [12, 13], "small", 12000),
        ("factories.silk-1.on.trains.yen", 2, "small", 2000),
        ("factories.silk-1.lasting.coal_stars", 10, "large", 1),
    ],
)
def test_a_slip_of_scale_is_queried(key, value, size, meant):
    changes = {"factories.silk-1.on": {"trains": {"yen": 2}}} if ".on." in key else {key: value}
    [doubt] = doubts(changed(changes))
    assert (doubt.path, f"too {size}" in doubt.reason, doubt.reason.split()[-1]) == (key, True, f"{meant}?")


def test_plausible_numbers_are_not():
    plausible = changed({"costs.wage": 2000, "costs.factory": 10000, "contracts.1.yen": 15000, "contracts.5.vp": 20})
    assert [doubts(each) for each in (plausible, *map(Components.shipped, SHIPPED_SETS))] == [[], [], []]


def test_stand_in_2_has_the_printed_bonuses_each_marked():
    numbers = Components.shipped("stand-in-2").numbers
    found = {key: (value, mark_of(key, numbers).word) for key, _, value in differences(numbers, standard().numbers)}
    assert [found[f"factories.{product}-1"] for product in ("silk", "paper", "bento", "clock", "bulb")] == [
        ({"lasting": {"column_steps": 1}}, "LIKELY"),
        ({"lasting": {"knowledge_stars": 1}}, "LIKELY"),
        ({"lasting": {"coal_stars": 1}}, "LIKELY"),
        ({"on": {"trains": {"wild_goods": 3}}}, "STAND-IN"),
        ({"once": {"multiplier": 2}}, "LIKELY"),
    ]
    assert found["end.tie"] == ("last", "LIKELY")


def test_an_unknown_shipped_set_is_refused():
    with pytest.raises(NipponError, match=r"unknown shipped set '\.\./x'; expected stand-in-1 or stand-in-2"):
        Components.shipped("../x")


def test_a_set_comes_back_from_json_as_a_file_that_marks_only_what_is_unchanged():
    given = components_from_json(effects().numbers.model_dump_json())
    assert given == effects() == Components(given.text)
    lines = {line.partition(" = ")[0]: line for line in given.text.splitlines()}
    assert ("#" in lines["lens-3"], lines["ship_stars"].endswith("# STAND-IN")) == (False, True)


def test_faulty_json_is_refused_by_key():
    values = standard().numbers.model_dump(mode="json")
    values["costs"]["wage"] = -1
    assert faults(components_from_json, json.dumps(values)) == ["costs.wage: must be at least 0, not -1"]
    assert faults(components_from_json, "[]") == ['must be an object like {"format": 1, ...}']
    assert "nested more than 16 deep" in faults(components_from_json, "[" * 100_000)[0]
