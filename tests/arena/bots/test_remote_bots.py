"""Servers as bots, through real sockets on loopback."""

import json
import re
import shutil
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
import pytest

from nippon.api import position_from_message
from nippon.arena import BotError, FolderError, Run, Tournament
from nippon.search import Network
from nippon.v1 import advisor_pb2, advisor_pb2_grpc
from tests.arena.support import PATIENCE_SECONDS, InProcess, blank_network, invoke, logged, records
from tests.server.support import serving as our_server


class OnlySuggest(advisor_pb2_grpc.AdvisorServiceServicer):
    """Somebody else's server: it answers in notation alone, and may fail on turn 4."""

    def __init__(self, fail=None, token=None):
        self.fail, self.token, self.requests = fail, token, []

    def Suggest(self, request, context):
        if self.token and ("authorization", f"Bearer {self.token}") not in context.invocation_metadata():
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "who are you?")
        self.requests.append(request)
        position = position_from_message(request.position)
        if self.fail and position.turns_played == 4:
            return self.fail(self, context)
        return answer(str(position.random_turn(request.seed)))


def answer(notation):
    return advisor_pb2.SuggestResponse(suggestions=[advisor_pb2.Suggestion(notation=notation)])


@contextmanager
def serving(servicer, credentials=None, address="127.0.0.1:0"):
    servicer.server = server = grpc.server(ThreadPoolExecutor(2))
    advisor_pb2_grpc.add_AdvisorServiceServicer_to_server(servicer, server)
    port = server.add_secure_port(address, credentials) if credentials else server.add_insecure_port(address)
    server.start()
    try:
        yield f"grpc://127.0.0.1:{port}"
    finally:
        server.stop(0).wait()


def hang(_, context):
    cancelled = threading.Event()
    context.add_callback(cancelled.set)
    cancelled.wait(PATIENCE_SECONDS)
    return answer("consolidate")


def test_our_server_plays_the_games_of_the_built_in_search(play, tmp_path):
    settings = "iterations=20,evaluator=heuristic,name=ours"
    with our_server() as server:
        play(f"grpc://{server.address}:{settings}", "random", games=2, out=tmp_path / "far")
    assert play(f"mcts:{settings}", "random", games=2, out=tmp_path / "near").bots[0].forfeits == 0
    assert records(tmp_path / "far") == records(tmp_path / "near")


def test_a_server_needs_only_suggest_and_gets_the_move_time(play):
    with serving(servicer := OnlySuggest()) as spec:
        assert play(spec, "random", games=2, move_time_ms=33).bots[0].forfeits == 0
    assert {request.budget.time_ms for request in servicer.requests[1:]} == {33}


@pytest.mark.parametrize(
    ("fail", "reason"),
    [
        (lambda *_: answer("invest red silk-9"), "played the illegal turn 'invest red silk-9'"),
        (lambda *_: advisor_pb2.SuggestResponse(), "answered with no suggestion"),
        (lambda _, context: context.abort(grpc.StatusCode.INTERNAL, "oops"), "INTERNAL: oops"),
        (hang, "overran the move timeout of 1000 ms"),
    ],
    ids=["illegal", "empty", "error", "slow"],
)
def test_a_failing_server_forfeits_that_game(play, fail, reason):
    with serving(OnlySuggest(fail)) as spec:
        remote, _ = play(spec, "random", games=2, move_timeout_ms=1000 if fail is hang else 60_000).bots
    (forfeit,) = remote.first_forfeits
    assert reason in forfeit.reason


def test_a_server_that_goes_away_is_no_result_and_its_games_are_played_later(tmp_path, monkeypatch, here):
    from nippon.api.client.connection import SERVICE_CONFIG  # noqa: PLC0415

    monkeypatch.setitem(SERVICE_CONFIG["methodConfig"][0]["retryPolicy"], "maxAttempts", 2)

    def vanish_in_game_3(servicer, _):
        request = servicer.requests[-1]
        if sum(earlier.position.turns_played == 4 for earlier in servicer.requests) == 2:
            servicer.server.stop(0)
        return answer(str(position_from_message(request.position).random_turn(request.seed)))

    options = "random", "--sprt", "--games", 4, "--out", tmp_path, "--json"
    with serving(OnlySuggest(vanish_in_game_3)) as spec:
        stopped = invoke(spec, *options)
    assert (stopped.exit_code, json.loads(stopped.stdout)["finished"], logged(tmp_path)) == (1, False, [1, 2])
    assert re.search(r"is out of reach: .*\nStopped after 2 games. The same command resumes", stopped.stderr)
    with serving(OnlySuggest(), address=spec.removeprefix("grpc://")):
        standings = json.loads(invoke(spec, *options).stdout)
    assert (standings["games"], standings["bots"][0]["forfeits"]) == (4, 0)


@pytest.mark.parametrize("what", ["network", "version"])
def test_a_server_that_was_upgraded_is_another_bot(play, tmp_path, monkeypatch, what):
    with ExitStack() as old:
        address = old.enter_context(our_server()).address
        bots = f"grpc://{address}:iterations=5,name=far", "random"
        play(*bots, games=2, out=tmp_path)
        with Run(Tournament(bots)) as run:
            next(games := run.play(InProcess()))
            old.close()
            if what == "network":
                monkeypatch.setattr(Network, "default", blank_network)
            else:
                monkeypatch.setattr("nippon.server.services.advisor.version", lambda _: "9.0")
            with our_server(port=int(address.rpartition(":")[2])):
                with pytest.raises(FolderError, match=rf"far has changed.*\n  {what}: .* then, .* now\nChoose"):
                    play(*bots, games=4, out=tmp_path)
                with pytest.raises(BotError, match=rf"far changed during the run.*\n  {what}: .* then, .* now$"):
                    next(games)
            assert run.games_played == 1


def test_no_server_stops_the_run(play):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(BotError, match=r"can't start: .*UNAVAILABLE"):
            play(f"grpc://127.0.0.1:{deaf.getsockname()[1]}", "random")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_mutual_tls_and_a_token_that_is_never_stored(play, tmp_path, monkeypatch):
    key, cert = tmp_path / "key.pem", tmp_path / "cert.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    subprocess.run([*make.split(), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert], check=True)
    credentials = grpc.ssl_server_credentials([(key.read_bytes(), cert.read_bytes())], cert.read_bytes(), True)
    (tmp_path / "token").write_text("hunter2\r\n")
    monkeypatch.setenv("SECRET", "hunter2")
    with serving(OnlySuggest(token="hunter2"), credentials) as address:
        spec = f"{address}:ca={cert},cert={cert},key={key}"
        bots = f"{spec},token_file={tmp_path / 'token'},name=a", f"{spec},token_env=SECRET,name=b"
        assert [own.forfeits for own in play(*bots, games=2, out=tmp_path / "run").bots] == [0, 0]
        with pytest.raises(BotError, match="UNAUTHENTICATED"):
            play(spec, "random")
    assert not any("hunter2" in path.read_text() for path in (tmp_path / "run").rglob("*.*"))


def test_a_server_is_told_its_clock(play):
    with serving(servicer := OnlySuggest()) as spec:
        play(f"{spec}:clock=600000,increment=7", "random", games=2)
    first, second = (request.budget for request in servicer.requests[1:3])  # a trial comes before them
    assert (first.clock_ms, first.increment_ms) == (600_000, 7)
    assert 0 < second.clock_ms < 600_007
