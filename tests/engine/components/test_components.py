import contextlib
import pickle
import tomllib

import pytest

from nippon.engine import Components, ComponentsError, Position
from tests.engine.support import changed, changed_text, toml_text
from tests.helpers import OPENING, components_text, scarce, standard


def faults(text):
    with pytest.raises(ComponentsError) as caught:
        Components(text)
    return [str(fault) for fault in caught.value.faults]


def number_paths(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from number_paths(item, (*path, key))
    elif type(value) is int:
        yield path


def with_number(path, change):
    document = parent = tomllib.loads(standard().text)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = change(parent[path[-1]])
    return toml_text(document)


NUMBER_PATHS = [path for path in number_paths(tomllib.loads(standard().text)) if path[-1] not in range(1, 40)]


def test_fingerprints_never_change_as_records_store_them():
    assert (standard().name, standard().fingerprint) == ("stand-in-1", "f3c56404")
    assert (Components.default().name, Components.default().fingerprint) == ("stand-in-2", "02bb0409")
    assert scarce().fingerprint == "c5bbda3a"


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"name": "mine"},
        {"provenance": None},
        {"factories.silk-1.lasting.ship_vp": 0},
        {"factories.silk-1.unmodelled": "?"},
    ],
    ids=str,
)
def test_the_fingerprint_ignores_layout_and_all_that_plays_no_part(changes):
    assert changed(changes).fingerprint == standard().fingerprint


def test_the_fingerprint_changes_with_any_number():
    fingerprints = []
    for path in NUMBER_PATHS:
        with contextlib.suppress(ComponentsError):
            fingerprints.append(Components(with_number(path, lambda number: number + 1)).fingerprint)
    assert len({standard().fingerprint, *fingerprints}) == len(fingerprints) + 1 > 100


def test_every_number_has_bounds_and_is_refused_by_its_key():
    for path in NUMBER_PATHS:
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)[1:]
        for value in (-1, 100_001):
            [fault] = faults(with_number(path, lambda _, value=value: value))
            assert fault.startswith(f"{key}: ")
            assert fault.endswith(f", not {value}")


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("format", 2, "this version reads format 1, not 2"),
        ("format", True, "must be a whole number, not true"),
        ("name", None, "this key is missing"),
        ("name", "a # b", "must be 1 to 64 printable characters with single spaces and no '#', as records repeat it"),
        ("costs.wages", 3000, "unknown key 'wages'; did you mean 'wage'?"),
        ("factories.silk-1.once.shps", 1, "unknown key 'shps'; did you mean 'ships'?"),
        ("factories.silk-1", None, "this key is missing"),
        ("costs.wage", "3000", "must be a whole number, not the text '3000'"),
        ("costs.wage", 3.5, "must be a whole number, not 3.5"),
        ("costs.wage", [3000], "must be a whole number, not a list"),
        ("costs.track_steps", 1000, "must be a list in [ ], not 1000"),
        ("goods", 4, "must be a table of keys, not 4"),
        ("transport.trains_need_tile", 1, "must be true or false, not 1"),
        ("goods.storage", 16, "must be at most 15, not 16"),
        ("workers.max_held", 13, "must be at most 12, not 13"),
        ("players.2.rows", 7, "must be at most 6, not 7"),
        ("players.2.workers_per_colour", 41, "must be at most 40, not 41"),
        ("achievements.yen_per_unit", 0, "must be at least 1, not 0"),
        ("achievements.contracts_per_unit", 0, "must be at least 1, not 0"),
        ("costs.upgrade_blueprints", 0, "must be at least 1, not 0"),
        ("transport.ship_stars", [0] * 6, "needs 7 entries, not 6"),
        ("tracks.income.values", [0] * 41, "needs 1 to 40 entries, not 41"),
        ("contracts.1.goods", [1] * 7, "needs 1 to 6 entries, not 7"),
        ("tracks.coal.stars", [0] * 11, "needs 12 entries, one for each value, not 11"),
        ("rewards.best_multiplier", [0] * 6, "needs 7 entries, for 0 to 6 workers, not 6"),
        ("players.2.rewards_removed", 7, "must be at most 6, the tiles of one multiplier, not 7"),
        (
            "players.4.workers_per_colour",
            6,
            "must be at least 7, not 6, to fill the slots while every player holds 6 workers",
        ),
        ("levels.1.influence", [1, 1, 2], "must rise, so that a tile's value tells how many goods it takes"),
        ("contracts.1.goods", [5], "an amount must be at most goods.storage, 4, not 5"),
        ("factories.silk-1.once", {"ships": 1, "trains": 1}, "may give ships or trains, but not both"),
    ],
)
def test_a_faulty_value_is_refused_by_key(path, value, fault):
    assert faults(changed_text({path: value})) == [f"{path}: {fault}"]


def test_products_are_spelt_right_and_each_has_one_level():
    [misspelt] = faults(changed_text({"levels.1.products": ["slik", "paper"]}))
    assert misspelt == "levels.1.products[0]: unknown product 'slik'; did you mean 'silk'?"
    assert faults(changed_text({"levels.1.products": ["lens", "paper"]})) == [
        "levels: silk must be in the products of one level, not 0",
        "levels: lens must be in the products of one level, not 2",
    ]


def test_every_fault_is_reported_at_once():
    changes = {
        "factories.silk-5": {},
        "costs.wage": -1,
        "tracks.income.value": [],
        "tracks.coal.stars": [0],
        "cities.tiles": [["silk"] * 4] + [["silk", "paper", "bento", "lens"]] * 7,
        "rewards.best_multiplier": [0, 1, 2, 3, 4, 5, 5],
    }
    assert [fault.partition(":")[0] for fault in faults(changed_text(changes))] == [
        "factories.silk-5",
        "costs.wage",
        "tracks.income.value",
        "tracks.coal.stars",
        "cities.tiles[0]",
        "rewards.best_multiplier[1]",
    ]


def test_a_later_format_is_not_judged_by_this_ones_keys():
    assert faults("format = 2\n[more]\n") == ["format: this version reads format 1, not 2"]


def test_another_kind_of_file_gets_one_fault():
    assert faults("") == ["the file is empty: a components file begins with 'format = 1'"]
    assert faults("[project]\n") == ["this is not a components file: a components file begins with 'format = 1'"]
    assert faults(OPENING)[0].startswith("line 1, column 15: cannot read 'nippon-record 1' as TOML")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_a_hash_sign_in_a_string_starts_no_comment(quote):
    box = Components(components_text(silk_1=f"{{ unmodelled = {quote}a # b{quote} }}  # {quote}c"))
    assert box.numbers.factories["silk-1"].unmodelled == "a # b"


def test_an_error_names_the_file_on_every_line_and_survives_pickling():
    with pytest.raises(ComponentsError) as caught:
        Components(changed_text({"start.coal": -1, "costs.wage": None}), "mine.toml")
    message = "mine.toml: start.coal: must be at least 0, not -1\nmine.toml: costs.wage: this key is missing"
    assert str(caught.value) == str(pickle.loads(pickle.dumps(caught.value))) == message


def test_two_sets_are_in_use_side_by_side():
    positions = [Position.new(2, 1, box) for box in (standard(), changed({"tracks.income.values": [7]}))]
    assert [position.apply("consolidate").table.players[0].yen for position in positions] == [12000, 7]
    assert positions[0] != positions[1]
