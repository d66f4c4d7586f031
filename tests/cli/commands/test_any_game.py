"""Every command that reads a game takes one from a position, a corrected one, and one of any set."""

import json
import os
from pathlib import Path

import pytest

from nippon.api import position_from_json, position_to_json
from nippon.engine import Components, Record
from tests.helpers import GAMES, reference_game, scarce, standard

TYPED = Path(__file__).parents[2] / "api/typed-position.json"


@pytest.fixture
def taken_over(tmp_path):
    start = Record.from_position(reference_game("standard/2p-1.txt").turns[32].before)
    record = start.play("produce yellow paper").fix("seat 1 vp 18").play("produce blue paper")
    (tmp_path / "game.txt").write_text(str(record))
    return record


def test_show_and_replay_count_turns_as_the_game_does(nippon, taken_over):
    assert (
        nippon("replay", "game.txt").out
        == "game.txt: ok, 2 turns after turn 32, 1 correction, seat 0 to move, VP 22 18\n"
    )
    for after, vp in ((32, (22, 11)), (33, (22, 18))):
        position = position_from_json(nippon("show", "game.txt", "--after", after, "--json").out)
        assert (position.turns_played, position.vp) == (after, vp)
    assert nippon("show", "game.txt", "--after", 1).err.startswith("game.txt: the record starts after turn 32")


def test_a_review_counts_so_too_and_lists_the_corrections(nippon, taken_over):
    review = ("review", "game.txt", "--iterations", 20)
    assert [turn["turn"] for turn in json.loads(nippon(*review, "--json").out)["turns"]] == [33, 34]
    rows = [" ".join(line.split()) for line in nippon(*review, "--explain").out.splitlines()]
    assert any(row.startswith("33 Seat 0 produce yellow paper") for row in rows)
    assert "33 seat 1 vp 18" in rows


@pytest.mark.parametrize("command", ["show", "replay"])
def test_a_doubtful_position_is_read_with_a_warning(nippon, command):
    run = nippon(command, "-", stdin=TYPED.read_text())
    assert run.status == 0
    assert run.err.startswith("warning: standard input: extra_tiles: it is left out")


def test_a_game_of_a_shipped_set_needs_no_flag(nippon):
    record = nippon("new", "--components", "stand-in-2").out
    position = nippon("show", "-", "--json", stdin=record).out
    assert position_from_json(position).components == Components.shipped("stand-in-2")
    assert nippon("replay", "-", stdin=position).status == 0
    assert nippon("replay", "-", "--components", "stand-in-1", stdin=record).status == 1


def test_a_file_goes_before_a_shipped_set_of_its_name(nippon, tmp_path):
    (tmp_path / "stand-in-2").write_text(scarce().text)
    assert scarce().fingerprint in nippon("new", "--components", "stand-in-2").out


def test_the_variable_names_the_set_unless_the_game_names_a_shipped_one(nippon, monkeypatch):
    monkeypatch.setenv("NIPPON_COMPONENTS", f"{GAMES / 'scarce/components.toml'}{os.pathsep}unread.toml")
    assert scarce().fingerprint in nippon("new").out
    assert scarce().fingerprint in nippon("components", "check", "--games", 0).out
    assert "components stand-in-2 " in nippon("new", "--components", "stand-in-2").out
    Path("shipped.txt").write_text(str(record := Record.new(2, 1, standard())))
    run = nippon("replay", GAMES / "scarce/2p-1.txt", "shipped.txt", "-", stdin=position_to_json(record.position))
    assert (run.status, run.err) == (0, "")


def test_a_saved_game_brings_its_set_and_a_page_may_not_replace_it(nippon):
    Path("mine.toml").write_text(scarce().text)
    nippon("play", "--components", "mine.toml", "--save", "saved.txt", stdin="quit\n")
    assert [nippon(command, "saved.txt").status for command in ("show", "replay", "review")] == [0, 0, 0]
    assert "would overwrite an input" in nippon("review", "saved.txt", "--html", "mine.toml").err
