"""The comparisons fail when they should, and only then."""

from dataclasses import make_dataclass
from enum import StrEnum
from typing import NamedTuple

import pytest

from tests.release.compatibility import breaks
from tests.release.support import losses
from tests.release.surface import describe, json_keys


def change(old, new):
    return breaks(describe("name", old), describe("name", new))


def released(game, seed=0, *, top=5): ...


@pytest.mark.parametrize(
    "later",
    [
        lambda game, seed=0, *, top=5: ...,
        lambda game, seed=0, level=0, *, brief=False, top=5: ...,
        lambda game=None, seed=0, top=5: ...,
    ],
    ids=["unchanged", "optional parameters added", "loosened"],
)
def test_a_function_may_grow(later):
    assert change(released, later) == []


BROKEN = {
    "renamed": lambda position, seed=0, *, top=5: ...,
    "moved": lambda game, level=0, seed=0, *, top=5: ...,
    "removed": lambda game, seed=0: ...,
    "new and required": lambda game, seed=0, *, level, top=5: ...,
    "default lost": lambda game, seed, *, top=5: ...,
    "keyword only": lambda game, *, seed=0, top=5: ...,
    "positional only": lambda game, /, seed=0, *, top=5: ...,
    "not a function": pytest,
}


@pytest.mark.parametrize("how", BROKEN)
def test_a_function_that_refuses_an_old_call_is_a_break(how):
    assert change(released, BROKEN[how])


def test_a_class_must_keep_its_members():
    class Old:
        def __init__(self):
            self.address = ""

        def stop(self): ...

    class New:
        async def stop(self): ...

    assert change(Old, New) == ["name.address is gone", "name.stop was `method()`, and is `async method()`"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (StrEnum("Colour", ["RED", "BLUE"]), StrEnum("Colour", ["RED"])),
        (StrEnum("Colour", {"RED": "red"}), StrEnum("Colour", {"RED": "RED"})),
        (make_dataclass("Tile", ["seat", "value"]), make_dataclass("Tile", ["value", "seat"])),
        (NamedTuple("Fault", [("path", str)]), NamedTuple("Fault", [("path", str), ("line", int)])),
        (type("Error", (ValueError,), {}), type("Error", (Exception,), {})),
    ],
    ids=["member removed", "value changed", "fields swapped", "tuple longer", "base lost"],
)
def test_a_changed_type_is_a_break(old, new):
    assert change(old, old) == []
    assert change(old, new)


def test_flags_may_be_added_unless_they_are_required():
    old = {"nippon new": "command()", "nippon new --seed": "option"}
    assert breaks(old, old | {"nippon new --json": "switch", "nippon pack --out": "required option"}) == []
    assert breaks(old, {"nippon new": "command()"}) == ["nippon new --seed is gone"]
    assert breaks(old, old | {"nippon new --out": "required option"}) == ["nippon new --out is new, and required"]
    assert breaks(old, old | {"nippon new --seed": "switch"})
    assert breaks(old, old | {"nippon new": "command(argument1)"})


def test_json_must_keep_its_keys_and_their_types():
    old = json_keys("out", {"bots": [{"elo": 1.5}]})
    assert breaks(old, json_keys("out", {"bots": [{"elo": 2, "rank": 1}]})) == []
    assert breaks(old, json_keys("out", {"bots": [{"rating": 1.5}]})) == ["out: bots[].elo is gone"]
    assert breaks(old, json_keys("out", {"bots": [{"elo": "1.5"}]}))


def test_stored_values_must_all_be_there():
    old = {"vp": [10, 11]}
    assert losses(old, {"vp": (10, 11), "new": 1}) == []
    assert losses(old, {"vp": [10, 12]}) == [".vp[1] was 11, and is 12"]
    assert losses(old, {"vp": [10]})
    assert losses(old, {}) == [".vp is gone"]
