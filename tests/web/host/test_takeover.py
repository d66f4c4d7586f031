"""What release 492e577 kept in a browser."""

import json

import pytest

from nippon.engine import Components, NipponError, Record
from tests.release.support import FILES
from tests.web.host.test_games import entries

ITEMS = json.loads((FILES / "492e577/browser-storage.json").read_text(encoding="utf-8"))
STORED = {key.removeprefix("nippon."): json.loads(text)["value"] for key, text in ITEMS.items()}
ANALYSIS, GAME = STORED["game.180vqvl"], STORED["game.ur3kat"]


def test_an_analysis_keeps_its_words_and_its_branches_become_variations(ask, home):
    ask("take_over", game=ANALYSIS)
    record = Record.load(home / "games/180vqvl.txt")
    assert (record, record.turns[0].comment) == (Record.parse(ANALYSIS["record"]), "note 0")
    branches = [Record.parse(branch["record"]) for branch in ANALYSIS["branches"]]
    assert [record.variation(index) for index in range(len(record.variations))] == branches


def test_a_game_keeps_its_box_and_its_names_move_into_the_record(ask, home):
    ask("take_over", game=GAME)
    assert ask("take_over", box=STORED["box.my-box"]["json"]) == {"name": "my-box"}
    box = Components.load(home / "boxes/my-box.toml")
    assert box.fingerprint == STORED["box.my-box"]["fingerprint"]
    record = Record.load(home / "games/ur3kat.txt", box)
    assert (record, record.names) == (Record.parse(GAME["record"], box), ("Host", "Guest"))
    assert all(entries(ask)["ur3kat"]["game"][key] == GAME[key] for key in ("seats", "seed", "saved", "kind"))


def test_it_may_come_again_and_brings_no_deleted_game_back(ask):
    ask("take_over", game=GAME)
    ask("delete_game", id=GAME["id"])
    ask("take_over", game=GAME)
    assert entries(ask) == {}


def test_a_half_filled_form_goes_on_unless_another_is_under_way(ask):
    ask("take_over", draft=STORED["box-draft"])
    assert ask("get_draft", box="")["numbers"] == STORED["box-draft"]
    with pytest.raises(NipponError, match="another box is being typed in"):
        ask("take_over", draft=STORED["box-draft"] | {"name": "other"})
