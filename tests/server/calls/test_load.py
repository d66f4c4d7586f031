from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from nippon.api import Client
from nippon.v1 import advisor_pb2 as pb
from nippon.v1.advisor_pb2_grpc import AdvisorServiceStub
from tests.helpers import reference_game
from tests.mangling import mangled_requests
from tests.server.support import (
    FOR_EVER_MS,
    OPENING_POSITION,
    PATIENCE,
    endless_request,
    endless_searches,
    metric,
    refusal,
    serving,
    wait_until,
)

RECORD = reference_game("standard/2p-1.txt").truncated(6)
DEADLINE = 3  # long enough that the time kept back from it will do on a slow machine


def test_a_full_queue_refuses_searches_and_nothing_else():
    with serving(queue=2) as server, endless_searches(server, 3), Client(server.address, retries=False) as client:
        for call in (client.suggest, client.analyze, client.review):
            assert refusal(call, RECORD).code == grpc.StatusCode.RESOURCE_EXHAUSTED
        assert client.apply_turn(RECORD, RECORD.position.random_turn(1)).record
        assert client.get_info().limits.queue == 2
        with grpc.insecure_channel(server.address) as channel:
            health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert health.status == health.SERVING


def test_the_client_retries_until_there_is_room():
    with serving(queue=0) as server, Client(server.address) as client, ThreadPoolExecutor() as threads:
        with endless_searches(server):
            reply = threads.submit(client.suggest, OPENING_POSITION, iterations=8001)
            wait_until(lambda: metric(server, "calls_total", method="Suggest", code="RESOURCE_EXHAUSTED"))
        assert reply.result().stats.iterations == 8001


def test_cancelling_frees_a_place_in_the_queue_and_a_worker():
    with serving(queue=1) as server, endless_searches(server, 2) as (running, queued):
        queued.cancel()
        wait_until(lambda: metric(server, "queue_depth") == 0)
        assert metric(server, "busy_workers") == 1
        running.cancel()
        wait_until(lambda: metric(server, "busy_workers") == 0)
        assert metric(server, "searches_total", stop_reason="cancelled") == 1  # the queued one never ran
        assert metric(server, "calls_total", method="Suggest", code="CANCELLED") == 2


def test_a_deadline_brings_the_best_turn_so_far_even_from_the_queue(client):
    options = {"time_ms": FOR_EVER_MS, "timeout": DEADLINE}
    with serving() as taken, endless_searches(taken), Client(taken.address) as waiting, ThreadPoolExecutor() as threads:
        running, queued = threads.map(lambda each: each.suggest(OPENING_POSITION, **options), (client, waiting))
    for reply in (running, queued):
        assert reply.stats.stop_reason == pb.STOP_REASON_DEADLINE
        OPENING_POSITION.apply(reply.suggestions[0].notation)
    assert queued.stats.queue_ms > queued.stats.elapsed_ms


def test_a_long_deadline_never_lengthens_a_search(client):
    assert client.suggest(OPENING_POSITION, timeout=3600).stats.stop_reason == pb.STOP_REASON_TIME


def test_the_maximum_time_bounds_every_budget():
    with serving(max_time_ms=30) as server, Client(server.address) as client:
        for budget in ({"iterations": 2**31 - 1}, {"time_ms": FOR_EVER_MS}, {}):
            assert client.suggest(OPENING_POSITION, **budget).stats.stop_reason == pb.STOP_REASON_MAX_TIME
        assert [verdict.cut_short for verdict in client.review(RECORD.truncated(1), time_ms=FOR_EVER_MS)] == [True]


def test_a_review_shares_its_deadline_among_its_turns_and_lets_others_in_between():
    with serving() as server, Client(server.address) as client:
        verdicts = client.review(RECORD, time_ms=FOR_EVER_MS, timeout=DEADLINE)
        first = next(verdicts)
        assert client.suggest(OPENING_POSITION, iterations=10).stats.iterations == 10
        assert metric(server, "reviewed_turns_total") < 6
        assert [(verdict.index, verdict.cut_short) for verdict in (first, *verdicts)] == [(n, True) for n in range(6)]


def test_a_reader_that_never_reads_does_not_hold_the_search_up():
    small_window = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    request = endless_request(pb.AnalyzeRequest, interval_ms=10, max_suggestions=20)
    with serving(max_time_ms=1000) as server, grpc.insecure_channel(server.address, small_window) as channel:
        stream = AdvisorServiceStub(channel).Analyze(request)
        wait_until(
            lambda: metric(server, "searches_total", stop_reason="max_time") and not metric(server, "busy_workers")
        )
        assert metric(server, "calls_total", method="Analyze", code="OK") == 0  # it is still waiting to send
        *earlier, last = stream
    assert last.final
    assert not any(snapshot.final for snapshot in earlier)


def test_mangled_requests_are_answered_or_refused_as_bad_input():
    codes = Counter()
    with serving(max_time_ms=5) as server, grpc.insecure_channel(server.address) as channel:
        for path, data in mangled_requests(1000, seed=1):
            call = channel.unary_stream(path)(data, timeout=PATIENCE)
            try:
                list(call)
            except grpc.RpcError:
                assert call.details()
            codes[call.code().name] += 1
    assert codes.keys() == {"OK", "INVALID_ARGUMENT", "NOT_FOUND"}
