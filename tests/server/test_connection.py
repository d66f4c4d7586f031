"""How the client finds its servers, and keeps them."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from nippon.api import Client
from nippon.api.client.connection import SERVICE_CONFIG, channel_options
from tests.helpers import OPENING
from tests.server.support import OPENING_POSITION, endless_searches, metric, refusal, serving, wait_until
from tests.systems import needs_signals


def refusals(server):
    return metric(server, "calls_total", method="Suggest", code="RESOURCE_EXHAUSTED")


def options_for(target):
    return channel_options(target, retries=True)


def test_a_proxy_gets_neither_loopback_nor_a_list_of_addresses(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy, serving() as server:
        for name in ("grpc_proxy", "no_grpc_proxy", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        for target in (server.address, f"dns:///{server.address}", f"ipv4:{server.address},{server.address}"):
            with Client(target) as client:
                assert client.get_info().version
        with grpc.insecure_channel(server.address) as plain:  # the variables do reach gRPC
            call = plain.unary_unary("/Any/Call").future(b"")
            with proxy.accept()[0] as connection:
                assert connection.recv(1000).startswith(f"CONNECT {server.address}".encode())
            call.cancel()


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("bots.example:443", 1),
        ("dns:///bots.example", 1),
        ("ipv4:192.0.2.1:50051", 1),
        ("ipv4:192.0.2.1:50051,192.0.2.2:50051", 0),
        ("LocalHost:50051", 0),
        ("ipv6:[::1]:50051", 0),
    ],
)
def test_other_targets_still_go_through_a_proxy(target, expected):
    assert options_for(target)["grpc.enable_http_proxy"] == expected


def test_a_large_request_is_retried():
    record = OPENING + f"# {'x' * 77}\n" * 6000
    with serving(queue=0) as server, Client(server.address) as client, ThreadPoolExecutor() as threads:
        with endless_searches(server):
            reply = threads.submit(client.suggest, record, iterations=8001)
            wait_until(lambda: refusals(server))
        assert reply.result().stats.iterations == 8001


def test_retries_outlast_the_wait_to_reconnect():
    policy, jitter = SERVICE_CONFIG["methodConfig"][0]["retryPolicy"], 0.2
    first, most = (float(policy[key].removesuffix("s")) for key in ("initialBackoff", "maxBackoff"))
    pauses = [min(most, first * policy["backoffMultiplier"] ** retry) for retry in range(policy["maxAttempts"] - 1)]
    assert sum(pauses) * (1 - jitter) > options_for("")["grpc.max_reconnect_backoff_ms"] / 1000 * (1 + jitter)


def test_retries_stop_while_a_server_refuses_everything(monkeypatch):
    monkeypatch.setitem(SERVICE_CONFIG["retryThrottling"], "maxTokens", 4)
    with serving(queue=0) as server, endless_searches(server), Client(server.address) as client:
        attempts = []
        for _ in range(2):
            before = refusals(server)
            refusal(client.suggest, OPENING)
            attempts.append(refusals(server) - before)
    assert attempts == [2, 1]


def test_an_old_connection_is_replaced_and_its_calls_go_on(caplog):
    caplog.set_level("INFO", "nippon.server")
    with serving(max_connection_age_ms=50) as server, endless_searches(server) as (search,):
        with Client(server.address) as client:
            wait_until(lambda: client.get_info() and len({each.fields["peer"] for each in calls(caplog)}) > 2)
        assert not search.done()


def calls(caplog):
    return [record for record in caplog.records if hasattr(record, "fields")]


@pytest.mark.slow
@needs_signals
def test_no_call_is_lost_to_a_frozen_replica(spawn):
    frozen = spawn("--log-format", "json").await_start()
    with serving() as other, Client(f"ipv4:{frozen.address},{other.address}", timeout=45) as client:
        wait_until(lambda: client.get_info() and frozen.calls())
        frozen.process.send_signal(signal.SIGSTOP)
        for _ in range(6):
            assert client.suggest(OPENING_POSITION, iterations=10).suggestions


@pytest.mark.slow
def test_no_call_is_lost_while_replicas_stop_under_load():
    with serving() as staying, ThreadPoolExecutor(8) as threads:
        for _ in range(20):
            hosted = serving()
            leaving = hosted.__enter__()
            with Client(f"ipv4:{staying.address},{leaving.address}") as client:
                replies = [threads.submit(client.get_info) for _ in range(200)]
                replies[50].result()
                hosted.__exit__(None, None, None)
                assert all(reply.result().version for reply in replies)
