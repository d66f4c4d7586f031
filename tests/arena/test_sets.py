"""Which set and network a tournament plays with."""

import json

import pytest

from nippon.arena import FolderError
from tests.arena.support import blank_network, invoke
from tests.helpers import components_text, scarce, standard


@pytest.fixture
def set_of_run(tmp_path, here):
    def set_of_run(*options):
        done = invoke("random", "random", "--out", tmp_path / "run", "--json", *options)
        return json.loads(done.stdout)["settings"]["components"]["name"]

    return set_of_run


def test_a_new_tournament_is_on_the_newest_set(set_of_run):
    assert set_of_run("--games", 2) == "stand-in-2"


@pytest.mark.parametrize("own", [standard(), scarce()], ids=["shipped", "a file"])
def test_a_folder_resumes_with_its_own_set_unless_one_is_given(play, set_of_run, tmp_path, monkeypatch, own):
    play("random", "random", games=2, components=own, out=tmp_path / "run")
    assert play("random", "random", games=4, out=tmp_path / "run").settings["components"]["name"] == own.name
    assert set_of_run("--games", 6) == own.name
    monkeypatch.setenv("NIPPON_COMPONENTS", "stand-in-2")
    assert set_of_run("--games", 8) == own.name
    with pytest.raises(FolderError, match="other settings"):
        set_of_run("--games", 8, "--components", "stand-in-2")


def test_the_variable_gives_the_set_and_an_edit_of_its_file_is_noticed(set_of_run, tmp_path, monkeypatch):
    (file := tmp_path / "mine.toml").write_text(components_text(name='"mine"'))
    monkeypatch.setenv("NIPPON_COMPONENTS", str(file))
    assert set_of_run("--games", 2) == "mine"
    file.write_text(components_text(name='"mine"', wage=2000))
    with pytest.raises(FolderError, match="other settings"):
        set_of_run("--games", 2)


def test_the_variable_gives_the_network(tmp_path, monkeypatch, here):
    (file := tmp_path / "blank.nnet").write_bytes(bytes(blank_network()))
    monkeypatch.setenv("NIPPON_NETWORK", str(file))
    standings = json.loads(invoke("mcts:iterations=2", "random", "--games", 2, "--json").stdout)
    assert standings["settings"]["network"] == blank_network().fingerprint
