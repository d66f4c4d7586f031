import re
from dataclasses import replace

import pytest

from nippon.arena import BotError, Sprt, Tournament
from nippon.arena.bots.specs import BotSpec
from nippon.engine import NipponError


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("random", {"kind": "random"}),
        ("mcts:time=50,evaluator=playout", {"kind": "mcts", "time": 50, "evaluator": "playout"}),
        (" MCTS: Time = 50ms, Level=3, ", {"kind": "mcts", "time": 50, "level": 3}),
        ("greedy:name=Big, Bad wolf", {"kind": "greedy", "name": "Big, Bad wolf"}),
        ("random:name==SUM(1,2)", {"kind": "random", "name": "=SUM(1,2)"}),
        ("grpc://host:50051", {"kind": "grpc", "target": "host:50051"}),
        ("grpc://[::1]:7:level=2,name=far", {"kind": "grpc", "target": "[::1]:7", "level": 2, "name": "far"}),
        ("grpc://host:7,token-file=t", {"kind": "grpc", "target": "host:7", "token_file": "t"}),
        (
            "grpcs://host:7/?time=5&ca=ca.pem",
            {"kind": "grpc", "target": "host:7", "time": 5, "ca": "ca.pem", "tls": True},
        ),
        ("grpcs://host:7", {"kind": "grpc", "target": "host:7", "tls": True}),
        ("python:my.module:MyBot", {"kind": "python", "target": "my.module:MyBot"}),
        ("python:bots/a b.py:MyBot,name=x:y", {"kind": "python", "target": "bots/a b.py:MyBot", "name": "x:y"}),
        (
            "python:a.py:B:w1=0.5,C=2,Time=5,iterations=9,sizes=[1, 2]",
            {"kind": "python", "target": "a.py:B", "time": 5}
            | {"parameters": {"w1": "0.5", "C": "2", "iterations": "9", "sizes": "[1, 2]"}},
        ),
        ("program:./bot --to=a:1", {"kind": "program", "target": "./bot --to=a:1"}),
        (
            "program:node a.js:offer=5,time=9",
            {"kind": "program", "target": "node a.js", "time": 9, "offer": 5},
        ),
        ("openspiel-mcts:simulations=7", {"kind": "openspiel-mcts", "simulations": 7}),
    ],
)
def test_a_spec_is_read_and_written_back(text, fields):
    own = {key: value for key, value in fields.items() if key in ("kind", "target", "name", "parameters")}
    spec = BotSpec(**own, settings={key: value for key, value in fields.items() if key not in own})
    assert BotSpec.parse(text) == spec
    assert BotSpec.parse(str(spec)) == replace(spec, name="")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mtcs", "mtcs: unknown bot 'mtcs'; did you mean 'mcts'?"),
        ("mcts:iteration=5", "did you mean 'iterations'?"),
        ("mcts:50", "'50' is not KEY=VALUE"),
        ("mcts:time=0.5", "time must be a whole number of ms, not '0.5'"),
        ("mcts:time=0", "time must be from 1 to"),
        ("mcts:level=9", "level must be from 0 to 8, not 9"),
        ("mcts:level=2,elo=900", "give a level or an elo, not both"),
        ("mcts:time=1,time=2", "time is set twice"),
        ("mcts:evaluator=playouts", "did you mean 'playout'?"),
        ("mcts:network=missing.nnet", "missing.nnet: cannot read it"),
        ("random:time=5", "unknown random setting 'time'"),
        ("random:name=", "name needs a value"),
        ("random:name=a\x1b[2Jb", "printable characters, not 'a\\x1b[2Jb'"),
        ("grpc://host", "write it as grpc://HOST:PORT"),
        ("grpc://host:1:tls=maybe", "tls must be true or false"),
        ("program", "write it as program:COMMAND"),
        ("program:./bot:offer=0", "offer must be from 1 to 100, not 0"),
        ("python:my_bot", "write it as python:MODULE:CLASS"),
    ],
)
def test_a_faulty_spec_is_explained(text, message):
    with pytest.raises(BotError, match=re.escape(message)):
        BotSpec.parse(text)


def test_a_token_typed_into_a_spec_is_not_repeated():
    with pytest.raises(BotError, match="token_") as caught:
        BotSpec.parse("grpc://host:1:token=hunter2")
    assert "hunter2" not in str(caught.value)


def test_every_bot_gets_a_name_of_its_own():
    bots = Tournament(["random", "random", "greedy:name=random#2", "random", "mcts:time=5"]).bots
    assert [bot.name for bot in bots] == ["random", "random#3", "random#2", "random#4", "mcts:time=5"]


@pytest.mark.parametrize(
    ("text", "time_ms"),
    [("mcts", 20), ("mcts:time=7", 7), ("mcts:iterations=9", None), ("mcts:level=2", None), ("python:a:B", 20)],
)
def test_the_move_time_is_for_bots_with_no_budget(text, time_ms):
    assert BotSpec.parse(text).time_ms(20) == time_ms


@pytest.mark.parametrize(
    ("bots", "settings", "message"),
    [
        (["random"], {}, "at least two bots"),
        (["random"] * 3, {"sprt": Sprt()}, "one bot against another, but there are 3"),
        (["random"] * 2, {"players": 5}, "2, 3 or 4 players"),
        (["random"] * 2, {"games": 0}, "games must be from 1"),
        (["random"] * 2, {"seed": -1}, "the seed must be from 0"),
        (["random", "mcts"], {"move_timeout_ms": 2}, "mcts: its 20 ms a turn must be less than the move timeout, 2 ms"),
    ],
)
def test_faulty_settings_are_explained(bots, settings, message):
    with pytest.raises(NipponError, match=message):
        Tournament(bots, **settings)
