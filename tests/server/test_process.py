import signal
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from nippon.api import Client
from nippon.cli.main import load_command
from nippon.search import Network
from nippon.v1 import advisor_pb2 as pb
from nippon.v1.advisor_pb2_grpc import AdvisorServiceStub
from tests.helpers import GAMES, OPENING, scarce
from tests.server.support import (
    FOR_EVER_MS,
    OPENING_POSITION,
    PATIENCE,
    ROOT,
    endless_request,
    endless_searches,
    metric,
    refusal,
    serving,
    wait_until,
)

Health = health_pb2.HealthCheckResponse


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_health_then_searches_then_the_process(spawn, number):
    server = spawn().await_start()
    with grpc.insecure_channel(server.address) as channel:
        watch = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest())
        snapshots = AdvisorServiceStub(channel).Analyze(endless_request(pb.AnalyzeRequest, interval_ms=10))
        assert (next(watch).status, next(snapshots).final) == (Health.SERVING, False)
        server.process.send_signal(number)
        assert [update.status for update in watch] == [Health.NOT_SERVING]
        *_, last = snapshots
        assert (last.final, last.stats.stop_reason) == (True, pb.STOP_REASON_SHUTDOWN)
        assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.log()


def test_at_shutdown_a_running_search_answers_and_a_waiting_one_is_sent_elsewhere():
    hosted = serving()
    with endless_searches(hosted.__enter__(), 2) as (running, waiting):
        hosted.__exit__(None, None, None)
        assert running.result().stats.stop_reason == pb.STOP_REASON_SHUTDOWN
        assert (waiting.code(), waiting.details()) == (grpc.StatusCode.UNAVAILABLE, "the server is shutting down")


@pytest.mark.parametrize("option", ["--port", "--metrics-port"])
def test_a_port_in_use_is_an_error(server, spawn, option):
    second = spawn(option, server.address.rpartition(":")[2])
    assert second.process.wait(PATIENCE) == 1
    (line,) = second.log().splitlines()
    assert f"cannot listen on {server.address}" in line
    assert line.endswith("Address already in use")


def test_every_option_is_also_an_environment_variable():
    options = load_command("serve").params
    assert len(options) > 10
    for option in options:
        assert option.envvar == "NIPPON_" + option.opts[0].removeprefix("--").replace("-", "_").upper()


def test_the_log_has_one_line_for_each_call_and_never_the_token(spawn):
    environment = {"NIPPON_TOKEN": "s3cret-token", "NIPPON_COMPONENTS": str(GAMES / "scarce/components.toml")}
    server = spawn("--log-format", "json", "--queue", "3", **environment).await_start()
    with Client(server.address, token="s3cret-token") as client, Client(server.address, token="wr0ng-token") as other:
        info = client.get_info()
        client.suggest(OPENING_POSITION, iterations=10)
        refusal(client.get_position, OPENING + 'x"}\u2028{"message":"call"\n')
        refusal(other.get_info)
    assert (info.limits.queue, info.component_sets[0].name) == (3, scarce().name)
    server.process.terminate()
    server.process.wait(PATIENCE)
    calls = server.calls()
    assert [(call["method"], call["code"]) for call in calls] == [
        ("GetInfo", "OK"),
        ("Suggest", "OK"),
        ("GetPosition", "INVALID_ARGUMENT"),
        ("GetInfo", "UNAUTHENTICATED"),
    ]
    assert (calls[1]["iterations"], calls[1]["stop_reason"]) == (10, "iterations")
    assert "-token" not in server.log()


def test_searches_use_the_servers_network_and_threads(spawn):
    path = next((ROOT / "search").rglob("*.nnet"))
    server = spawn("--network", str(path), "--threads", "2").await_start()
    with Client(server.address) as client:
        assert client.get_info().network_fingerprint == Network.load(path).fingerprint
        stats = client.suggest(OPENING_POSITION, iterations=100, evaluator="network").stats
    assert (stats.threads, stats.evaluator) == (2, pb.EVALUATOR_NETWORK)


def test_a_vanished_client_frees_its_worker():
    code = "import sys; from nippon.api import Client; c = Client(sys.argv[1], timeout=None); "
    code += f"c.suggest(c.new_game().position, time_ms={FOR_EVER_MS})"
    with serving() as server, subprocess.Popen([sys.executable, "-c", code, server.address]) as client:
        try:
            wait_until(lambda: metric(server, "busy_workers") == 1)
        finally:
            client.kill()
        wait_until(lambda: metric(server, "busy_workers") == 0)


def test_no_call_is_lost_when_one_of_two_replicas_is_killed(spawn):
    doomed, survivor = [spawn("--log-format", "json", "--metrics-port", "0") for _ in range(2)]
    target = f"ipv4:{doomed.await_start().address},{survivor.await_start().address}"
    metrics = doomed.log().split("metrics at ")[1].split('"')[0]

    def is_searching():
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(metrics) as page:
            return b"nippon_busy_workers 1.0" in page.read()

    with Client(target) as client, ThreadPoolExecutor(4) as threads:
        wait_until(lambda: client.get_info() and doomed.calls() and survivor.calls())
        replies = [threads.submit(client.suggest, OPENING_POSITION, time_ms=60, seed=seed) for seed in range(24)]
        wait_until(is_searching)
        doomed.process.kill()
        assert [reply.result().stats.seed for reply in replies] == list(range(24))
