"""Games as files that tabs, devices and the terminal share."""

import json
import shutil

import pytest

from nippon.engine import NipponError, Record
from tests.cli.conftest import nippon  # noqa: F401
from tests.helpers import OPENING
from tests.release.support import FILES

NEW = Record.new(2, 1).with_names(["Aiko", ""])
SEATS = [{"name": "Aiko", "level": None, "seconds": 1}, {"name": "", "level": 0, "elo": 900, "seconds": 1}]
GAME = {
    "id": "g",
    "kind": "play",
    "record": str(NEW),
    "components": {"name": "stand-in-2"},
    "seats": SEATS,
    "seed": 5,
    "summary": "Turn 1",
    "steps": [],
    "saved": 1,
}
PLAYED = str(NEW.play("consolidate"))


def save(ask, writer="a", revision="", **changes):
    return ask("save_game", game=GAME | changes, writer=writer, revision=revision)["revision"]


def entries(ask):
    return {entry["game"]["id"]: entry for entry in ask("look", games={}, rest="")["games"]}


def test_a_game_comes_back_as_it_was_sent_and_its_file_is_a_record(ask, home):
    more = {"announced": {"turn": 3}, "steps": [{"action": "ACTION_MINES"}]}
    revision = save(ask, **more)
    assert (entries(ask)["g"]["game"], entries(ask)["g"]["revision"]) == (GAME | more, revision)
    assert Record.load(home / "games/g.txt").names == ("Aiko", "")
    assert json.loads((home / "games/g.web.json").read_text(encoding="utf-8"))["format"] == 1


def test_a_look_gives_only_what_has_changed(ask):
    save(ask)
    first = ask("look", games={}, rest="")
    known = {"g": first["games"][0]["stamp"], "other": ""}
    assert ask("look", games=known, rest=first["rest"]["stamp"]) == {"games": [], "gone": ["other"], "fit": None}
    save(ask, record=PLAYED, saved=2)
    assert [each["game"]["record"] for each in ask("look", games=known, rest="")["games"]] == [PLAYED]


def test_two_tabs_never_overwrite_each_other(ask):
    seen = save(ask)
    assert save(ask, "b", seen, record=PLAYED, saved=2)
    assert save(ask, "a", seen, record=str(NEW.play("knowledge red 1")), saved=3) is None
    assert save(ask, "c", "", saved=4) is None
    assert entries(ask)["g"]["game"]["record"] == PLAYED


def test_looking_about_in_one_tab_refuses_no_turn_in_another(ask):
    seen = save(ask)
    assert save(ask, "b", seen, place={"turn": 0}, saved=2) == seen
    assert save(ask, "a", seen, record=PLAYED, saved=3) not in (None, seen)


def test_saves_may_come_twice_and_out_of_order(ask):
    latest = save(ask, record=PLAYED, saved=2)
    assert [save(ask, saved=1), save(ask, record=PLAYED, saved=2)] == [latest, latest]
    assert entries(ask)["g"]["game"]["record"] == PLAYED


def test_a_deleted_game_stays_deleted_until_it_is_restored_with_its_review(ask):
    seen = save(ask)
    ask("keep_review", id="g", review={"verdicts": [1]})
    for _ in "twice":
        ask("delete_game", id="g")
    ask("keep_review", id="g", review="late")
    assert [save(ask, "a", seen, record=PLAYED, saved=2), save(ask), entries(ask)] == [None, None, {}]
    assert [game["id"] for game in ask("look", games={}, rest="")["rest"]["deleted"]] == ["g"]
    ask("restore_game", id="g")
    assert (entries(ask)["g"]["game"], ask("get_review", id="g")) == (GAME, {"review": {"verdicts": [1]}})


def test_restoring_overwrites_no_later_game_of_the_same_name(ask):
    save(ask)
    ask("delete_game", id="g")
    save(ask, record=PLAYED, saved=2)
    ask("restore_game", id="g")
    assert {id: entry["game"]["record"] for id, entry in entries(ask).items()} == {"g": PLAYED, "g-2": str(NEW)}


@pytest.mark.parametrize("id", ["../g", "a/b", "a\\b", "..", ".hidden", "", "C:g", "nul", "a\0", "a\nb", "x" * 300])
def test_a_name_never_becomes_a_path(ask, home, id):
    home.mkdir()
    (home / "g.txt").write_text(OPENING)
    with pytest.raises(NipponError, match="can't be the name of a file"):
        save(ask, id=id)
    for name in ("delete_game", "restore_game"):
        ask(name, id=id)
    ask("keep_review", id=id, review=1)
    assert ask("get_review", id=id) == {"review": None}
    assert sorted(path.name for path in home.rglob("*") if path.is_file()) in (["g.txt"], [".lock", "g.txt"])


def test_the_terminal_goes_on_with_a_game_and_the_page_after_it(ask, nippon):  # noqa: F811
    seen = save(ask, steps=[{"action": "ACTION_MINES"}])
    assert "a rating of 900" in nippon("play", "g.txt", stdin="consolidate\n").out
    assert save(ask, "a", seen, record=PLAYED, saved=2) is None
    game = entries(ask)["g"]["game"]
    assert (len(Record.parse(game["record"]).turns), game["seats"], game["steps"]) == (2, SEATS, [])
    assert game["summary"].startswith("Turn 3,")
    nippon("play", "g.txt", "--seat", 1, "--level", 2, stdin="quit\n")
    assert [seat["level"] for seat in entries(ask)["g"]["game"]["seats"]] == [2, None]


def test_files_that_are_put_into_the_folder_are_listed_and_never_spoilt(ask, home):
    (folder := home / "games").mkdir(parents=True)
    mailed = f"Caf\u00e9 night\n{OPENING}".replace("\n", "\r\n").encode("utf-16")
    (folder / "Friday night.txt").write_bytes(mailed)
    (folder / "broken.txt").write_text(f"{OPENING}fly red\n")
    found = entries(ask)
    friday = found["Friday night"]
    assert (friday["game"]["kind"], friday["game"]["record"]) == ("analyse", f"Caf\u00e9 night\n{OPENING}")
    assert found["broken"]["fault"].startswith("broken.txt:")
    assert save(ask, "a", friday["revision"], **friday["game"] | {"place": {"turn": 0}})
    assert save(ask, "a", found["broken"]["revision"], id="broken") is None
    assert (folder / "Friday night.txt").read_bytes() == mailed


def test_a_game_that_a_release_saved_opens_with_the_box_that_it_remembers(ask, home):
    shutil.copytree(FILES / "492e577", home / "games", ignore=shutil.ignore_patterns("tournament-*", "*.nnet*"))
    saved = entries(ask)["saved-game"]
    assert (saved["fault"], saved["game"]["kind"], "json" in saved["game"]["components"]) == ("", "play", True)


def test_the_record_is_enough_but_a_later_format_beside_it_is_left_alone(ask, home):
    save(ask)
    (state := home / "games/g.web.json").write_text("")
    assert {key: entries(ask)["g"]["game"][key] for key in ("kind", "seats", "seed")}.items() <= GAME.items()
    state.write_text('{"format": 2}')
    assert "a later version" in entries(ask)["g"]["fault"]
    assert save(ask, "a", entries(ask)["g"]["revision"], saved=2**50) is None


def test_a_faulty_request_names_its_field(ask):
    with pytest.raises(NipponError, match=r"game\.kind: "):
        save(ask, kind="other")
