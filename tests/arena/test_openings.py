import json
import re
from dataclasses import replace

import pytest

from nippon.api import position_to_json
from nippon.arena import FolderError, Tournament
from nippon.engine import NipponError, Position, Record
from tests.arena.support import invoke, rows
from tests.helpers import random_game, reference_game, scarce, standard


def test_each_round_starts_from_the_next_opening_in_every_seat(tmp_path, here):
    record = reference_game("standard/3p-1.txt").truncated(70)
    position = Position(replace(random_game(3, 1, turns=80).position.table, turns_played=0, seat_to_move=0), standard())
    (tmp_path / "a.txt").write_text(str(record))
    (tmp_path / "b.json").write_text(position_to_json(position))
    openings = "--openings", tmp_path / "a.txt", tmp_path / "b.json"
    done = invoke(*openings, "random", "random", "--gauntlet", "--games", 9, "--out", tmp_path / "run", "--json")
    games = [Record.load(tmp_path / f"run/games/{game:06}.txt") for game in range(1, 10)]
    assert all(game.position.finished for game in games)
    assert [game.truncated(70) == record for game in games] == [True] * 3 + [False] * 3 + [True] * 3
    assert [game.opening for game in games[3:6]] == [position] * 3

    seats = [row for row in rows(tmp_path / "run/games.csv") if row["name"] == "random"]
    assert [row["opening"] + row["seat"] for row in seats] == ["10", "12", "11", "20", "22", "21", "10", "12", "11"]
    turns = [row for row in rows(tmp_path / "run/turns.csv") if row["game"] == "1"]
    assert [(row["turn"], row["seat"], row["notation"]) for row in turns] == [
        (str(played.number), str(played.before.seat_to_move), str(played.turn)) for played in games[0].turns[70:]
    ]
    for bot in json.loads(done.stdout)["bots"]:
        assert sum(bot["vp_sources"].values()) == pytest.approx(bot["mean_vp"])
        assert min(bot["vp_sources"]["regions"], bot["vp_sources"]["bonuses"]) >= 0


def test_a_folder_of_finished_games_gives_openings_once_they_are_cut(tmp_path, here):
    (tmp_path / "game.txt").write_text(str(whole := reference_game("standard/2p-1.txt")))
    with pytest.raises(NipponError, match=r"game\.txt: this game is over"):
        invoke("random", "random", "--openings", tmp_path)
    invoke("random", "random", "--openings", tmp_path, "--opening-turns", 6, "--games", 2, "--out", tmp_path / "run")
    assert Record.load(tmp_path / "run/games/000002.txt").truncated(6) == whole.truncated(6)


def test_a_folders_openings_may_have_any_case_and_those_that_name_no_set_are_on_the_first(tmp_path, here):
    (tmp_path / "A.TXT").write_text(re.sub(r"components .*\n", "", str(Record.new(2, 1, standard()))))
    table = json.loads(position_to_json(Position.new(2, 2, standard())))
    (tmp_path / "B.JSON").write_text(json.dumps(table | {"components": None}))
    (tmp_path / "notes.md").write_text("No opening.")
    settings = json.loads(invoke("random", "random", "--openings", tmp_path, "--games", 2, "--json").stdout)["settings"]
    assert (settings["openings"]["count"], settings["components"]["name"]) == (2, "stand-in-1")


def test_a_draw_that_is_due_is_made_once_for_the_rotation(play, tmp_path):
    play("random", "random", games=4, openings=[Record.new(2, 1).opening], out=tmp_path)
    draws = [Record.load(tmp_path / f"games/{game:06}.txt").first_draw for game in range(1, 5)]
    assert draws[0] == draws[1] != draws[2] == draws[3]


def test_other_openings_are_other_settings(play, tmp_path):
    play("random", "random", games=2, openings=[Position.new(2, 1)], out=tmp_path)
    for openings in [Position.new(2, 2)], []:
        with pytest.raises(FolderError, match="openings: "):
            play("random", "random", games=2, openings=openings, out=tmp_path)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (lambda: Position.new(3, 1), "opening 2: it has 3 players, but the tournament has 2"),
        (lambda: Position.new(2, 1, scarce()), "opening 2: it has the components"),
    ],
)
def test_an_opening_that_does_not_fit_is_named(second, message):
    with pytest.raises(NipponError, match=message):
        Tournament(["random", "random"], openings=[Position.new(2, 1), second()])
