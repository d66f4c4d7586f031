"""Games of different bots are never pooled unawares."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from nippon.arena import BotError, FolderError, read_standings
from nippon.arena.stats.standings import warnings_about
from nippon.engine import Components, Record
from nippon.search import Searcher
from tests.arena.support import InProcess, contents, logged

RELEASED = Path(__file__).parents[1] / "release/files/ece6014/tournament-unfinished"
BOT = "class Bot:\n    def choose(self, position, seed, time_ms):\n        return position.random_turn(seed + {})\n"
BOTS = "python:mine.py:Bot:name=mine", "random"


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Every version of the bot has the same size, and most have the same second."""
    monkeypatch.chdir(tmp_path)
    return lambda version: Path("mine.py").write_text(BOT.format(version))


def released_folder(tmp_path, **settings):
    """The release's unfinished run of `greedy` and `random`, as it would be with other settings."""
    folder = shutil.copytree(RELEASED, tmp_path / "run")
    stored = json.loads((folder / "settings.json").read_text())
    stored["settings"] |= settings
    (folder / "settings.json").write_text(json.dumps(stored))
    return folder, {"seed": 5, "components": Components.load(folder / "components.toml"), "out": folder}


def entered(*specs):
    return [{"name": spec, "spec": spec} for spec in specs]


def test_an_edited_bot_is_refused_by_name_unless_that_is_allowed(play, edit, tmp_path):
    edit(0)
    play(*BOTS, games=2, out="run")
    before = contents(tmp_path / "run")
    edit(1)
    for games in 2, 4:
        with pytest.raises(FolderError, match=r"(?s)run: mine has changed.*  mine\.py: .*--allow-changed"):
            play(*BOTS, games=games, out="run")
    assert contents(tmp_path / "run") == before
    assert play(*BOTS, games=4, out="run", allow_changed=True).games == 4
    assert "mine changed after 2 games of the run. Its figures pool the old bot with the new." in warnings_about(
        read_standings("run")
    )


def test_a_bot_that_is_edited_during_a_run_stops_it_when_it_is_loaded_again(play, edit):
    class EditsAfterTheCheck(InProcess):
        def map(self, function, jobs):
            yield from super().map(function, jobs)
            edit(1)

    edit(0)
    with pytest.raises(BotError, match="mine changed during the run"):
        play(*BOTS, players=3, out="run", pool=EditsAfterTheCheck())  # its second seat needs a second process
    assert logged(Path("run")) == []


def test_a_search_that_plays_otherwise_is_another_bot_whatever_its_version(play, tmp_path, monkeypatch):
    bots = "mcts:iterations=5", "random"
    play(*bots, games=2, out=tmp_path)
    search = Searcher.search

    def with_another_seed(self, query, **options):
        return search(self, replace(query, seed=query.seed + 1), **options)

    monkeypatch.setattr(Searcher, "search", with_another_seed)
    with pytest.warns(UserWarning, match="mcts:iterations=5: it has changed since these games"):
        assert play(*bots, games=2, out=tmp_path).finished
    with pytest.raises(FolderError, match=r"mcts:iterations=5 has changed.*\n  play: "):
        play(*bots, games=4, out=tmp_path)


def test_another_version_of_nippon_goes_on_with_the_same_bots(play, tmp_path, monkeypatch):
    play("random", "random", games=2, out=tmp_path)
    monkeypatch.setattr("nippon.arena.store.versions.version", lambda _: "9.0")
    assert play("random", "random", games=4, out=tmp_path).games == 4


def test_the_releases_search_is_refused_with_advice_on_how_to_finish(play, tmp_path):
    bots = "mcts:iterations=5", "random"
    folder, settings = released_folder(tmp_path, bots=entered(*bots))
    before = contents(folder)
    with pytest.raises(FolderError, match=r"(?s)mcts:iterations=5 has changed.*nippon-ai 0\.1\.0.*--allow-changed"):
        play(*bots, games=4, **settings)
    assert contents(folder) == before
    assert play(*bots, games=4, allow_changed=True, **settings).bots[0].changed_after == (3,)


def test_a_run_of_the_release_keeps_a_set_up_for_each_rotation(play, tmp_path):
    bots = [*entered("greedy", "random"), {"name": "x", "spec": "random"}]
    folder, settings = released_folder(tmp_path, bots=bots)
    log = folder / "results.jsonl"
    log.write_text("".join(log.read_text().splitlines(keepends=True)[:2]))  # the third game is another table's now
    third = Record.load(folder / "games/000003.txt", settings["components"]).opening
    for games in 4, 6:
        play("greedy", "random", "random:name=x", games=games, **settings)
    openings = [Record.load(folder / f"games/{game:06}.txt", settings["components"]).opening for game in logged(folder)]
    assert (openings[2:4], len(set(openings))) == ([third] * 2, 3)
