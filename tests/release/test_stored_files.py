"""What users stored with a release opens, whole, in this version."""

import csv
import json
import shutil
import tomllib
from collections.abc import Mapping

import pytest

from nippon.api import position_from_json
from nippon.engine import Components, Position, Record
from nippon.search import Network, suggest
from tests.helpers import read_game
from tests.release import values
from tests.release.compatibility import breaks
from tests.release.support import FILES, losses, nippon, nippon_process
from tests.release.surface import json_keys

PLAY_HEADER = "# nippon play: "


@pytest.fixture
def expected(release):
    return read_json(release / "values.json")


@pytest.fixture
def components(release):
    return Components.load(release / "components.toml")


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_log(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text(encoding="utf-8").splitlines()]


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    return [{column: number_or_text(cell) for column, cell in row.items()} for row in rows]


def number_or_text(cell):
    try:
        return float(cell)
    except ValueError:
        return cell


def like(written, numbers):
    """The part of `numbers` that a components file has written, in the file's shape."""
    if isinstance(written, list):
        return [like(*pair) for pair in zip(written, numbers, strict=True)]
    if not isinstance(written, dict):
        return numbers
    held = {str(key): value for key, value in numbers.items()} if isinstance(numbers, Mapping) else None
    return {key: like(value, held[key] if held else getattr(numbers, key)) for key, value in written.items()}


def test_a_record_replays_turn_for_turn(release, expected):
    record = Record.load(release / "record.txt")
    assert losses(expected["record"], values.of_record(record)) == []
    assert record.position.finished
    assert read_game((release / "record.txt").read_bytes()) == record


def test_a_position_has_its_whole_table(release, expected):
    position = position_from_json((release / "position.json").read_bytes())
    assert losses(expected["position"], values.of_position(position)) == []


def test_show_prints_every_key_and_value_of_a_position(release):
    shown = json.loads(nippon("show", release / "position.json", "--json"))
    assert losses(read_json(release / "position.json"), shown) == []


def test_a_components_file_keeps_its_fingerprint_and_every_number(release, expected, components):
    assert values.of_components(components) == expected["components"]
    written = tomllib.loads((release / "components.toml").read_text(encoding="utf-8"))
    assert like(written, components.numbers) == written
    assert (components.numbers.start.yen, components.numbers.costs.wage) == (13000, 2000)


def test_a_saved_game_resumes_with_its_seats_and_settings(release, expected, components, tmp_path):
    before = Record.load(release / "saved-game.txt", components)
    assert losses(expected["saved_game"], values.of_record(before)) == []

    game = shutil.copy(release / "saved-game.txt", tmp_path)
    shutil.copy(release / "components.toml", tmp_path)
    nippon_process(
        "play", game, "--components", "components.toml", cwd=tmp_path, typed="consolidate  # resumed\nquit\n"
    )

    old_header, old_text = (release / "saved-game.txt").read_text(encoding="utf-8").split("\n", 1)
    new_header, new_text = (tmp_path / "saved-game.txt").read_text(encoding="utf-8").split("\n", 1)
    assert losses(*(json.loads(header.removeprefix(PLAY_HEADER)) for header in (old_header, new_header))) == []
    assert new_text.startswith(old_text)
    added = Record.load(game, components).turns[len(before.turns) :]
    assert [played.before.seat_to_move for played in added] == [1, 2, 0]  # the person, then both bots
    assert added[0].comment == "resumed"


def run_again(release, name, tmp_path):
    """The tournament's own command, on a copy of its folder. It has no seed, which must come from the folder."""
    old, new = release / name, shutil.copytree(release / name, tmp_path / name)
    for export in "standings.json", "standings.csv", "games.csv":  # so that they must be made from the log
        (new / export).unlink()
    settings = ("--games", 4, "--workers", 1, "--components", new / "components.toml")
    standings = json.loads(nippon("tournament", "greedy", "random", *settings, "--out", new, "--json"))

    assert losses(read_log(old), read_log(new)[: len(read_log(old))]) == []
    assert losses(read_json(old / "settings.json")["settings"], read_json(new / "settings.json")["settings"]) == []
    for kept in [old / "components.toml", *old.glob("games/*.txt")]:
        assert (new / kept.relative_to(old)).read_bytes() == kept.read_bytes()
    return old, new, standings


def test_a_finished_tournament_gives_the_same_standings(release, tmp_path):
    old, new, standings = run_again(release, "tournament-finished", tmp_path)
    assert len(read_log(new)) == 4
    assert losses(read_json(old / "standings.json"), standings) == []
    for table in "standings.csv", "games.csv":
        assert losses(read_csv(old / table), read_csv(new / table)) == []


def test_an_unfinished_tournament_resumes_with_nothing_lost(release, components, tmp_path):
    old, new, standings = run_again(release, "tournament-unfinished", tmp_path)
    log = read_log(new)
    assert (len(read_log(old)), sorted(game["game"] for game in log)) == (3, [1, 2, 3, 4])
    assert (standings["finished"], standings["games"], standings["settings"]["seed"]) == (True, 4, 5)
    records = {game["game"]: Record.load(new / f"games/{game['game']:06}.txt", components) for game in log}
    assert all(list(records[game["game"]].position.vp) == [seat["vp"] for seat in game["seats"]] for game in log)
    assert records[4].opening == records[3].opening  # the rotation goes on with the set-up that it began with
    for index, bot in enumerate(standings["bots"]):
        vp = [seat["vp"] for game in log for seat in game["seats"] if seat["bot"] == index]
        assert bot["mean_vp"] == pytest.approx(sum(vp) / 4)


def test_a_network_keeps_its_weights_and_guides_a_search(release, expected):
    network = Network.load(release / "network.nnet")
    assert network.fingerprint == expected["network"]
    assert bytes(network) == (release / "network.nnet").read_bytes()
    position = Position.new(2, seed=1)
    own, shipped = (suggest(position, iterations=50, seed=1, network=each) for each in (network, Network.default()))
    assert position.is_complete(own.suggestions[0].turn)
    assert own.suggestions[0].expected_vp != shipped.suggestions[0].expected_vp


def test_a_checkpoint_resumes(release, expected, tmp_path):
    shutil.copy(release / "network.nnet.checkpoint", tmp_path)
    # The run has had its minutes already, so the network that it writes is the checkpoint's own.
    settings = ("--new", 32, "--seed", 3, "--minutes", 0.01, "--games", 2, "--workers", 1)
    summary = json.loads(nippon("train", *settings, "--json", cwd=tmp_path))

    resumed = {"file": "network.nnet", "games": expected["training_games"]}
    assert losses(resumed, summary) == []
    written, stored = (Network.load(folder / "network.nnet") for folder in (tmp_path, release))
    assert summary["fingerprint"] == written.fingerprint  # of today's format, so the weights are compared by their play
    searches = [suggest(Position.new(2, seed=1), iterations=200, seed=1, network=each) for each in (written, stored)]
    assert searches[0].suggestions == searches[1].suggestions
    # Its keys are held here, and not with the surface, to train only once.
    match = {"games": "number", "win_rate": "number", "win_rate_interval": ""}
    assert breaks({f"match: {key}": kind for key, kind in match.items()}, json_keys("match", summary["match"])) == []


def test_a_record_from_a_position_keeps_its_corrections():
    release = FILES / "492e577"
    record = Record.load(release / "corrected-record.txt")
    assert losses(read_json(release / "values.json")["corrected_record"], values.of_record(record)) == []
    assert [(fix.change, fix.comment) for fix in record.fixes] == [("seat 0 vp 33; seat 2 coal 7", "counted again")]
    assert bytes(record) == (release / "corrected-record.txt").read_bytes()


def test_what_a_saved_games_first_line_holds_as_taken_back_can_be_entered_again(tmp_path):
    game = shutil.copy(FILES / "492e577/taken-back.txt", tmp_path)
    nippon_process("play", game, typed="redo\nundo\n")  # this moves it into the record
    nippon_process("play", game, typed="redo all\n")
    assert Record.load(game) == Record.load(FILES / "492e577/record.txt").truncated(6)
