"""Pin the installed version as a release: `python -m tests.release.pin COMMIT`, with every extra installed.

It writes `files/COMMIT/`: one file of each stored format, their values, and the surface that the manual shows. Add the
descriptors with `buf build proto --exclude-source-info -o tests/release/files/COMMIT/api.binpb`. The stored files of a
pinned folder never change.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from nippon.api import position_from_json
from nippon.arena import Run, Tournament, open_pool
from nippon.engine import Components, Record
from nippon.search import Network, greedy_turn
from tests.release import surface, values
from tests.release.support import FILES, NIPPON, environment, nippon, nippon_process
from tests.web.support import Visitor, expect, sync_api, web_server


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


def write_corrected_games(folder, record):
    """A record that starts from a position, and a saved game at a table with turns taken back."""
    first, second = record.turns[12:14]
    corrected = Record.from_position(first.before).play(first.turn, "from here")
    corrected = corrected.draw(first.draw) if first.draw else corrected
    corrected = corrected.fix("seat 0 vp 33; seat 2 coal 7", "counted again").play(second.turn)
    (folder / "corrected-record.txt").write_text(str(corrected), encoding="utf-8")
    (folder / "taken-back.txt").write_text(str(record.truncated(6)), encoding="utf-8")
    nippon_process("play", "taken-back.txt", "--table", "--seed", 3, cwd=folder, typed="undo 4\nquit\n")
    return corrected


def fill_data_folder(visitor, record):
    """A box with an earlier version and a draft, a game that is played with it, and an analysis with its review."""
    page = visitor.page
    for address, yen in (("box/new", "11000"), ("box/my-box/edit", "10000")):
        page.evaluate("(address) => (location.hash = address)", address)
        page.get_by_label("Income track, start").fill(yen)
        visitor.press("Save", "Stop")
    visitor.press("Play with it")
    visitor.start_game("Host", "Guest")
    visitor.click('.lit[data-target="action consolidate"]')
    visitor.press("Confirm")
    visitor.sees_turn(2)
    page.evaluate("location.hash = 'analyse'")
    visitor.open_record(record.truncated(2))
    visitor.press("Review", "Start the review")
    expect(page.get_by_role("heading", name="Review", exact=True)).to_be_visible()
    page.evaluate("location.hash = 'box'")
    page.reload()  # which sends whatever was still to be saved
    expect(page.locator(".box-card")).to_be_visible()


def write_data_folder(folder, record):
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, NIPPON_HOME=home):
        with web_server() as server, sync_api.sync_playwright() as driver:
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"http://{server.http_address}/")
            fill_data_folder(Visitor(page), record)
        shutil.copytree(home, folder / "data-folder", ignore=shutil.ignore_patterns("weights", ".lock"))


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


def shown_by_the_manual(sections, root):
    """Without the Python names of which no page has a word in its code."""
    pages = "\n".join(path.read_text(encoding="utf-8") for path in [root / "README.md", *root.glob("docs/*.md")])
    shown = set(re.findall(r"\w+", " ".join(code for _, code in re.findall(r"(?s)(`+)(.+?)\1", pages))))

    def is_shown(name):
        owner, *members = name.partition(" ")[0].split(".")[2:]
        return owner in shown and all(each.lower() in shown or each.startswith("__") for each in members)

    return sections | {"python_names": {key: was for key, was in sections["python_names"].items() if is_shown(key)}}


def write_surface(folder):
    sections = {}
    for name, section in surface.SECTIONS.items():
        with tempfile.TemporaryDirectory() as scratch:
            sections[name] = section(Path(scratch))
    write_json(folder / "surface.json", shown_by_the_manual(sections, FILES.parents[2]), indent=1, sort_keys=True)


def write_files(folder):
    components = write_components(folder)
    record, saved_game, position = write_games(folder, components)
    write_tournaments(folder, components)
    network, games = write_training(folder)
    corrected = write_corrected_games(folder, record)
    write_data_folder(folder, record)
    expected = {
        "components": values.of_components(components),
        "record": values.of_record(record),
        "corrected_record": values.of_record(corrected),
        "saved_game": values.of_record(saved_game),
        "position": values.of_position(position),
        "network": network.fingerprint,
        "training_games": games,
    }
    write_json(folder / "values.json", expected, indent=1)


if __name__ == "__main__":
    release = FILES / sys.argv[1]
    release.mkdir(parents=True)
    write_surface(release)
    write_files(release)
