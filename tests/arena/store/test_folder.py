import json
from itertools import islice

import pytest

from nippon.arena import FolderError, Run, Sprt, Tournament, read_standings
from nippon.engine import Record
from tests.arena.support import InProcess, logged, records, rows, untimed
from tests.helpers import scarce

BOTS = ("random", "random")


def play_some(out, count, pool=None, **settings):
    with Run(Tournament(BOTS, **{"seed": 1, "games": 6} | settings), out) as run:
        list(islice(run.play(pool or InProcess()), count))
        return run.standings()


def test_only_complete_rotations_count(tmp_path):
    standings = play_some(tmp_path, 5, players=3)
    assert (standings.games, standings.finished, len(logged(tmp_path))) == (3, False, 5)


@pytest.mark.parametrize(
    "damage",
    [
        lambda log: log,
        lambda log: log[:-40],
        lambda log: log[:-1],
        lambda log: log + b"\0" * 300,
        lambda log: log + b'{"version":1,"ga\n',
        lambda log: b"\xef\xbb\xbf" + log.replace(b"\n", b"\r\n\r\n"),
        lambda log: log + log,
        lambda log: log.split(b"\n", 1)[1],
    ],
    ids=["whole", "torn", "no line end", "zeros", "torn and ended", "saved on Windows", "doubled", "line deleted"],
)
def test_a_resumed_run_ends_as_an_unbroken_one(play, tmp_path, damage):
    unbroken = play(*BOTS, games=6, out=tmp_path / "unbroken")
    play_some(tmp_path / "broken", 3, InProcess(batch=4))
    log = tmp_path / "broken/results.jsonl"
    log.write_bytes(damage(log.read_bytes()))
    for _ in range(2):
        assert untimed(play(*BOTS, games=6, out=tmp_path / "broken")) == untimed(unbroken)
    assert records(tmp_path / "broken") == records(tmp_path / "unbroken")
    assert [row["game"] for row in rows(tmp_path / "broken/games.csv")] == list("112233445566")


def test_the_log_only_grows_and_no_game_is_played_twice(play, tmp_path):
    play_some(tmp_path, 3)
    before = (tmp_path / "results.jsonl").read_bytes()
    play(*BOTS, games=6, out=tmp_path)
    assert (tmp_path / "results.jsonl").read_bytes().startswith(before)
    assert logged(tmp_path) == [1, 2, 3, 4, 5, 6]


def test_a_run_with_no_seed_resumes_with_the_one_that_it_picked(tmp_path):
    seeds = [play_some(tmp_path / name, 1, seed=None).settings["seed"] for name in "aab"]
    assert seeds[0] == seeds[1] != seeds[2]


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ({"seed": 2}, "seed: 1 there, 2 here"),
        ({"games": 4}, "games: 6 there, 4 here"),
        ({"players": 3}, "players: 2 there, 3 here"),
        ({"move_time_ms": 5}, "move_time_ms: 20 there, 5 here"),
        ({"components": scarce()}, scarce().fingerprint),
        ({"sprt": Sprt()}, "sprt: null there"),
    ],
)
def test_other_settings_are_refused_and_change_nothing(tmp_path, change, shown):
    play_some(tmp_path, 1)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    with pytest.raises(FolderError, match=f"(?s)a run with other settings.*{shown}"):
        play_some(tmp_path, 1, **change)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize("sprt", [None, Sprt(-150, 150)], ids=["round robin", "SPRT"])
def test_more_games_extend_a_run_to_what_a_longer_one_gives(play, tmp_path, sprt):
    bots, lengths = (BOTS, (2, 4, 200, 300)) if sprt else ((*BOTS, "random"), (2, 8, 14))
    extended = [play(*bots, games=games, sprt=sprt, out=tmp_path / "extended") for games in lengths]
    assert untimed(extended[-1]) == untimed(play(*bots, games=lengths[-1], sprt=sprt, out=tmp_path / "long"))
    assert untimed(extended[-1]) == untimed(read_standings(tmp_path / "extended"))
    assert records(tmp_path / "extended") == records(tmp_path / "long")
    if sprt:
        assert [bool(each.sprt.accepted) for each in extended] == [False, False, True, True]


def test_a_second_run_at_the_same_time_is_refused(play, tmp_path):
    with Run(Tournament(BOTS), tmp_path), pytest.raises(FolderError, match="another tournament is running in it"):
        play(*BOTS, out=tmp_path)


def test_somebody_elses_files_are_left_alone(play, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(FolderError, match=r"it holds report.html, but no settings.json"):
        play(*BOTS, out=tmp_path)
    with pytest.raises(FolderError, match="it is a file, not a folder"):
        play(*BOTS, out=tmp_path / "report.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("results.jsonl", '"seats"', "seats", "results.jsonl:1: it is not JSON; delete the line"),
        ("results.jsonl", "}\n", "}\r", "results.jsonl:1: it is not JSON"),
        ("results.jsonl", '"vp"', '"points"', "results.jsonl:1: seats.0.vp: Field required"),
        ("results.jsonl", '"bot":0', '"bot":7', "results.jsonl:1: this tournament has no such game 1"),
        ("results.jsonl", '"game":1', '"game":99', "results.jsonl:1: this tournament has no such game 99"),
        ("results.jsonl", '"version":2', '"version":3', "results.jsonl:1: its format has version 3"),
        ("settings.json", '"version": 2', '"version": 3', "settings.json: its format has version 3"),
        ("settings.json", '"players": 2', '"players": 9', "settings.json: settings.players: Input should be less"),
        ("settings.json", '"games_per_set_up": 2', '"games_per_set_up": 3', "don't fit its 'settings'"),
        ("settings.json", "{", "", "settings.json: it is not JSON"),
        ("settings.json", "nippon-tournament", "editor", "these are not a tournament's settings"),
    ],
)
def test_damage_is_named(tmp_path, name, old, new, message):
    play_some(tmp_path, 2)
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new, 1))
    with pytest.raises(FolderError, match=message):
        play_some(tmp_path, 1)


def test_an_sprt_takes_rotations_in_order_and_keeps_none_past_its_decision(play, tmp_path):
    sprt = Sprt(-150, 150)
    in_order = play(*BOTS, sprt=sprt, games=200, out=tmp_path / "a")
    play_some(tmp_path / "b", 1, InProcess(batch=7), sprt=sprt, games=200)
    shuffled = play(*BOTS, sprt=sprt, games=200, out=tmp_path / "b", pool=InProcess(batch=15))
    assert in_order.sprt.accepted
    assert untimed(shuffled) == untimed(in_order)
    assert logged(tmp_path / "a") == logged(tmp_path / "b") == list(range(1, in_order.games + 1))
    assert play(*BOTS, sprt=sprt, games=in_order.games - 2).sprt.accepted is None


def test_the_exports_agree_with_the_records(play, tmp_path):
    standings = play(*BOTS, "random", players=3, games=6, out=tmp_path)
    games = rows(tmp_path / "games.csv")
    for row in games:
        text = (tmp_path / row["record"]).read_text()
        end, seat = Record.parse(text).position, int(row["seat"])
        assert f"# seat {seat}: {row['name']}\n" in text
        assert (int(row["vp"]), row["place"] == "1") == (end.vp[seat], seat in end.winners)
    for bot, row in zip(standings.bots, rows(tmp_path / "standings.csv"), strict=True):
        own = [game for game in games if game["name"] == bot.name]
        assert sum(float(game["win"]) for game in own) == pytest.approx(bot.wins) == float(row["wins"])
        assert sum(int(game["vp"]) for game in own) / 6 == pytest.approx(bot.mean_vp) == float(row["mean_vp"])
        assert sum(bot.vp_sources.values()) == pytest.approx(bot.mean_vp)
    exported = json.loads((tmp_path / "standings.json").read_text())
    assert untimed(exported) == untimed(standings)
    assert (exported["format"], exported["version"], games[0]["version"]) == ("nippon-standings", 1, "1")


def test_names_stay_text_in_a_spreadsheet(play, tmp_path):
    risky = ["=SUM(1,2)", "+1", "-1", "@A1", "007", "1e5", "TRUE", "mar-1", "\uff1d1"]
    safe = ['a;=1,"b"', "将棋", "market-2"]
    play(*(f"random:name={name}" for name in risky + safe), players=4, games=4, out=tmp_path)
    assert [row["name"] for row in rows(tmp_path / "standings.csv")] == [f"'{name}" for name in risky] + safe
    assert {row["name"] for row in rows(tmp_path / "games.csv")} == {f"'{name}" for name in risky[:4]}
    assert (tmp_path / "standings.csv").read_bytes().startswith(b"\xef\xbb\xbfname,")
