"""A program that was written against a release works with this version."""

import json
from functools import cache

import pytest

from nippon.api import Client
from nippon.arena.bots.specs import BotSpec
from nippon.engine import Position
from nippon.server import Settings, running
from tests.release.compatibility import breaks
from tests.release.support import RELEASES, nippon
from tests.release.surface import SECTIONS


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return cache(lambda section: SECTIONS[section](tmp_path_factory.mktemp(section)))


@pytest.fixture(scope="module")
def server():
    with running(Settings(port=0, workers=1, token="pinned", shutdown_delay_ms=0)) as server:
        yield server


def test_every_release_is_pinned():
    assert {"ece6014", "492e577"} <= {release.name for release in RELEASES}


@pytest.mark.parametrize("section", SECTIONS)
def test_the_surface_has_only_grown(release, section, installed):
    pinned = json.loads((release / "surface.json").read_text(encoding="utf-8"))[section]
    assert pinned
    assert breaks(pinned, installed(section)) == []


# No signature or list of flags shows what follows.


def test_the_client_takes_its_search_options(server):
    options = {"time_ms": 60_000, "iterations": 20, "seed": 4, "level": 0, "max_suggestions": 1}
    options |= {"evaluator": "heuristic", "omit_explanations": True}
    position = Position.new(2, seed=1)
    with Client(server.address, token="pinned") as client:
        for scope in (
            {"only_turns": ["knowledge red 2"]},
            {"partial_turn": "knowledge", "exclude_turns": ["consolidate"]},
        ):
            response = client.suggest(position, **options, **scope)
            assert [each.notation.split()[0] for each in response.suggestions] == ["knowledge"]
            assert response.stats.seed == 4


def test_a_command_takes_its_token_from_the_environment(server, release):
    arguments = ("suggest", release / "position.json", "--iterations", 20, "--server", server.address, "--json")
    assert json.loads(nippon(*arguments, NIPPON_TOKEN="pinned"))["suggestions"]


@pytest.mark.parametrize(
    "spec",
    [
        "random",
        "greedy",
        "mcts:time=5,iterations=9,level=2,evaluator=playout,threads=2",
        "grpc://127.0.0.1:1:time=5,iterations=9,level=2,evaluator=network,tls=true,ca=a,cert=b,key=c,token_file=d",
        "grpc://127.0.0.1:1:token_env=TOKEN",
        "python:my_bot:MyBot:time=5",
        "openspiel-mcts:simulations=9",
    ],
)
def test_a_bot_is_written_as_tournament_folders_have_it(spec):
    assert str(BotSpec.parse(spec)) == spec
