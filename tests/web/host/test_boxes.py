"""Boxes as files, with their versions."""

import base64
import json
import time

import pytest

from nippon.engine import Components, NipponError, Record
from nippon.web.host import library
from tests.server.support import PATIENCE
from tests.web.host.test_games import entries, save

USUAL = Components.default().numbers.model_dump(mode="json")


def numbers(name="mine", **costs):
    return json.dumps(USUAL | {"name": name, "costs": USUAL["costs"] | costs})


def save_box(ask, text, old=None):
    return ask("save_box", json=text, old=old["name"] if old else "", old_revision=old["revision"] if old else "")


def listing(ask):
    return ask("look", games={}, rest="")["rest"]["boxes"]


def names(ask):
    return [box["name"] for box in listing(ask)["own"]]


def encoded(text):
    return base64.b64encode(text.encode()).decode()


@pytest.fixture
def typo(ask):
    """A box in which ships cost a tenth, and a game `g` in which one was bought."""
    box = save_box(ask, numbers(transport=500))
    record = Record.new(2, 1, Components.load(box["file"])).play("consolidate").play("ships blue 1")
    save(ask, record=str(record), components=box["source"])
    return box


def test_a_game_keeps_its_numbers_and_is_offered_the_corrected_ones(ask, typo):
    assert entries(ask)["g"]["correction"] is None
    right = save_box(ask, numbers(), typo)
    game, correction = (entries(ask)["g"][key] for key in ("game", "correction"))
    assert (game["components"], correction["changes"]) == (typo["source"], ["Costs, transport: 500 is now 5000"])
    moved = ask("renumber", record=game["record"], old=game["components"], new=correction["source"])
    assert Record.parse(moved["record"], Components.load(right["file"])).position.table.players[1].yen == 7000


def test_old_records_open_after_a_correction_a_renaming_and_a_deletion(ask, typo):
    record = encoded(entries(ask)["g"]["game"]["record"])
    save_box(ask, numbers(), typo)
    for _ in "twice":
        ask("rename_box", old="mine", name="ours")
    assert (names(ask), entries(ask)["g"]["correction"]["name"]) == (["ours"], "ours")
    ask("delete_box", name="ours")
    assert (names(ask), entries(ask)["g"]["fault"], entries(ask)["g"]["correction"]) == ([], "", None)
    assert ask("find_set", file=record, game_number=0) == {"components": typo["source"]}
    ask("restore_box", file=listing(ask)["deleted"][0]["file"])
    assert len(ask("get_box", name="ours")["versions"]) == 2


def test_a_box_that_was_changed_elsewhere_is_not_overwritten(ask, typo):
    save_box(ask, numbers(wage=2000), typo)
    assert save_box(ask, numbers(wage=2000), typo)["name"] == "mine"  # the same call, sent again
    with pytest.raises(NipponError, match="changed elsewhere"):
        save_box(ask, numbers(wage=1000), typo)
    with pytest.raises(NipponError, match="already have a box called 'mine'"):
        save_box(ask, numbers("Mine!"))


@pytest.mark.parametrize("name", ["stand-in-2", "Stand in 1"])
def test_a_box_cannot_take_a_shipped_sets_name(ask, typo, name):
    with pytest.raises(NipponError, match="the name of a shipped set"):
        save_box(ask, numbers(name))
    with pytest.raises(NipponError, match="the name of a shipped set"):
        ask("rename_box", old="mine", name=name)


def test_a_name_never_becomes_a_path(ask, home):
    wanted = ["../../up", "/etc/x", "C:\\x", "con", "...", "\u79c1\u306e\u7bb1", "\u5225\u306e\u7bb1", "x" * 64]
    for name in wanted:
        save_box(ask, numbers(name))
    assert sorted(names(ask)) == sorted(wanted)
    files = [path for path in home.parent.rglob("*.toml") if "versions" not in path.parts]
    assert {(path.parent, path.name.isascii()) for path in files} == {(home / "boxes", True)}


def test_a_friends_box_of_the_same_name_lies_beside_ones_own_and_opens_their_records(ask, typo):
    text = Components.default().text.replace('"stand-in-2"', '"mine"').replace("wage = 3000", "wage = 2000")
    for _ in "twice":
        assert ask("add_box", file=encoded(text), source="theirs.toml")["name"] == "mine-2"
    assert sorted(names(ask)) == ["mine", "mine-2"]
    found = ask("find_set", file=encoded(str(Record.new(2, 1, Components(text)))), game_number=0)["components"]
    assert (json.loads(found["json"])["name"], json.loads(found["json"])["costs"]["wage"]) == ("mine", 2000)
    with pytest.raises(NipponError, match=r"^theirs\.toml: "):
        ask("add_box", file=encoded("format = "), source="theirs.toml")


def test_a_box_that_is_edited_by_hand_is_a_correction_and_a_slip_in_it_is_told(ask, typo, home):
    path = home / "boxes/mine.toml"
    path.write_text(path.read_text(encoding="utf-8").replace("transport = 500\n", "transport = 4000\n"), "utf-8")
    assert entries(ask)["g"]["correction"]["changes"] == ["Costs, transport: 500 is now 4000"]
    path.write_text("format = ")
    assert (names(ask), len(listing(ask)["faults"]), entries(ask)["g"]["fault"]) == ([], 1, "")


def test_a_given_file_is_offered_and_followed_but_never_written(home, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text := Components.default().text.replace('"stand-in-2"', '"mine"'))
    with library(path) as calls:

        def ask(name, /, **request):
            return json.loads(calls[f"/library/{name}"](json.dumps(request).encode()))

        save(ask, record=str(Record.new(2, 1, Components(text))), components=listing(ask)["given"]["source"])
        path.write_text(text.replace("wage = 3000", "wage = 2000"))
        assert (names(ask), entries(ask)["g"]["correction"]["changes"]) == ([], ["Costs, wage: 3000 is now 2000"])


def test_two_tabs_never_overwrite_each_others_draft(ask):
    def keep(writer, saved, seen):
        draft = {"writer": writer, "saved": saved, "numbers": {"by": writer}, "checked": ["coal"]}
        return ask("keep_draft", box="", draft=draft, seen=seen)["kept"]

    assert [keep("a", 1, 0), keep("b", 2, 1), keep("a", 3, 1)] == [True, True, False]
    assert ask("get_draft", box="")["numbers"] == {"by": "b"}
    save_box(ask, numbers())
    assert [ask("get_draft", box=box)["checked"] for box in ("", "mine")] == [[], ["coal"]]
    assert ask("get_draft", box="mine")["numbers"] is None


@pytest.mark.slow
def test_a_fit_tells_its_progress_and_its_result(ask, typo):
    ask("start_fit", components=typo["source"], players=2, minutes=0.01)
    deadline = time.monotonic() + 3 * PATIENCE
    while (fit := ask("look", games={}, rest="")["fit"])["state"] == "running" and time.monotonic() < deadline:
        time.sleep(0.2)
    assert (fit["state"], fit["name"], fit["games"] > 0) == ("done", "mine", True)
    assert ask("get_box", name="mine")["learnt"] == ([2] if fit["gain"] else [])
