"""Pin the installed version as a release: `python -m tests.release.pin`, with every extra installed.

It writes `files/VERSION/`: one file of each stored format, their values, and the public surface. Add the descriptors
with `buf build proto --exclude-source-info -o tests/release/files/VERSION/api.binpb`. A pinned folder never changes.
"""

import json
import pickle
import re
import signal
import subprocess
import tempfile
from contextlib import closing
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from nippon.api import position_from_json
from nippon.arena import Run, Tournament, open_pool
from nippon.engine import Components, Record
from nippon.search import Network, greedy_turn
from tests.release import surface, values
from tests.release.support import FILES, NIPPON, environment, nippon, nippon_process


def write_components(folder):
    text = nippon("components", "export", "--name", "pinned-box")
    for key, value in {"yen": 13000, "wage": 2000, "ship_vp": 3}.items():
        text = re.sub(rf"(?m)^{key} = \d+", f"{key} = {value}", text, count=1)
    (folder / "components.toml").write_text(text, encoding="utf-8")
    return Components(text)


def write_games(folder, components):
    record = Record.new(3, seed=7)
    while not record.position.finished:
        number = len(record.turns)
        record = record.play(greedy_turn(record.position, number), comment="" if number % 40 else f"note {number}")
        if record.position.draw_due:
            record = record.draw(record.position.random_draw(number))
    (folder / "record.txt").write_text(str(record), encoding="utf-8")

    box = ("--components", "components.toml")
    seating = ("--players", 3, "--seat", 1, "--level", 2, "--iterations", 30, "--evaluator", "heuristic", "--seed", 11)
    nippon_process(
        "play", "--save", "saved-game.txt", *seating, *box, cwd=folder, typed="consolidate  # my turn\nquit\n"
    )
    position = nippon("show", "record.txt", "--after", len(record.turns) - 4, "--json", cwd=folder)
    (folder / "position.json").write_text(position, encoding="utf-8")
    return record, Record.load(folder / "saved-game.txt", components), position_from_json(position)


def write_tournaments(folder, components):
    settings = ("--games", 4, "--seed", 5, "--workers", 1, "--components", "components.toml")
    nippon("tournament", "greedy", "random", *settings, "--out", "tournament-finished", cwd=folder)
    tournament = Tournament(["greedy", "random"], games=4, seed=5, components=components)
    with Run(tournament, folder / "tournament-unfinished") as run, open_pool(1) as pool:
        with closing(run.play(pool)) as games:
            list(islice(games, 3))  # in the middle of a rotation
        run.export()


def write_training(folder):
    """Interrupt a run once it has learnt something, as only that leaves a checkpoint."""
    command = [*NIPPON, "train", "--new", "32", "--seed", "3", "--workers", "1", "--out", "network.nnet"]
    with subprocess.Popen(command, cwd=folder, env=environment(), stderr=subprocess.PIPE, text=True) as training:
        next(line for line in training.stderr if "policy loss" in line)
        training.send_signal(signal.SIGTERM)
        training.communicate()
    with tempfile.TemporaryDirectory() as scratch:
        checkpoint = Path(scratch, "network.nnet.checkpoint")
        checkpoint.write_bytes((folder / checkpoint.name).read_bytes())
        resumed = ("--new", 32, "--seed", 3, "--workers", 1, "--minutes", 0.01, "--games", 0, "--json")
        games = json.loads(nippon("train", *resumed, cwd=scratch))["games"]
    return Network.load(folder / "network.nnet"), games


def write_json(path, document, **layout):
    path.write_text(json.dumps(document, **layout) + "\n", encoding="utf-8")


def write_surface(folder):
    sections = {}
    for name, section in surface.SECTIONS.items():
        with tempfile.TemporaryDirectory() as scratch:
            sections[name] = section(Path(scratch))
    write_json(folder / "surface.json", sections, indent=1, sort_keys=True)


def write_files(folder):
    components = write_components(folder)
    record, saved_game, position = write_games(folder, components)
    write_tournaments(folder, components)
    network, games = write_training(folder)
    for name, value in {"position": position, "components": components, "network": network}.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))
    expected = {
        "components": values.of_components(components),
        "record": values.of_record(record),
        "saved_game": values.of_record(saved_game),
        "position": values.of_position(position),
        "network": network.fingerprint,
        "training_games": games,
    }
    write_json(folder / "values.json", expected, indent=1)


if __name__ == "__main__":
    release = FILES / version("nippon-ai")
    release.mkdir(parents=True)
    write_surface(release)
    write_files(release)
