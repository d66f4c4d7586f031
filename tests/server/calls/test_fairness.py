"""No caller can spoil the service for another."""

import logging
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from nippon.api import Client, position_to_message
from nippon.engine import NipponError
from nippon.search import LEVELS
from nippon.server.calls import pool
from nippon.server.calls.weight import weight
from nippon.server.services.catalogue import Catalogue
from nippon.server.settings import BASE_MIB
from nippon.v1 import advisor_pb2 as pb
from nippon.v1.advisor_pb2_grpc import AdvisorServiceStub
from nippon.v1.rules_pb2 import GetPositionRequest
from nippon.v1.rules_pb2_grpc import RulesServiceStub
from tests.helpers import OPENING, reference_game
from tests.server.support import (
    OPENING_POSITION,
    PATIENCE,
    admitted,
    endless_request,
    endless_searches,
    metric,
    own_channel,
    post,
    serving,
    wait_until,
)

EXHAUSTED = grpc.StatusCode.RESOURCE_EXHAUSTED
SMALL_WINDOW = (("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024))


@pytest.fixture
def held_reading(monkeypatch):
    """In its block, a record marked `# hold` is not read. The event is set once one waits on a thread."""
    free, holding, read = threading.Event(), threading.Event(), Catalogue.game

    def game(catalogue, request):
        if "# hold" in request.record:
            holding.set()
            free.wait(PATIENCE)
        return read(catalogue, request)

    @contextmanager
    def held():
        try:
            yield holding
        finally:
            free.set()

    monkeypatch.setattr(Catalogue, "game", game)
    return held


def test_every_level_passes_long_searches_with_all_its_iterations():
    with serving() as server, Client(server.address) as client:
        alone = [client.suggest(OPENING_POSITION, level=level, seed=1) for level in (3, max(LEVELS))]
        with endless_searches(server, 2) as long_ones:
            for expected, level in zip(alone, (3, max(LEVELS)), strict=True):
                reply = client.suggest(OPENING_POSITION, level=level, seed=1)
                assert (reply.stats.iterations, reply.suggestions) == (expected.stats.iterations, expected.suggestions)
            assert not any(search.done() for search in long_ones)


def test_an_instant_search_passes_short_ones_too(monkeypatch):
    monkeypatch.setitem(pool._MOST_ITERATIONS, pool.Length.SHORT, 2**31)
    short = endless_request()
    short.budget.iterations = 2**31
    with serving() as server, endless_searches(server), own_channel(server) as channel, Client(server.address) as bot:
        searches = [AdvisorServiceStub(channel).Suggest.future(short) for _ in range(2)]
        wait_until(lambda: len(server._pool._jobs) == 3)
        assert metric(server, "queue_depth") == 1
        assert bot.suggest(OPENING_POSITION, level=7).stats.stop_reason == pb.STOP_REASON_ITERATIONS
        assert not any(search.done() for search in searches)


def test_callers_take_turns_in_the_queue():
    with serving() as server, endless_searches(server, 5) as hogs, Client(server.address) as other:
        with ThreadPoolExecutor() as threads:
            reply = threads.submit(other.suggest, OPENING_POSITION, time_ms=51)
            wait_until(lambda: admitted(server) == 6)
            hogs[0].cancel()
            hogs[1].cancel()
            assert reply.result().stats.stop_reason == pb.STOP_REASON_TIME
        assert not any(search.done() for search in hogs[2:])


def test_whoever_fills_the_queue_gives_up_places_until_the_shares_are_even():
    with serving(queue=6) as server, endless_searches(server, 7) as hogs, own_channel(server) as channel:
        others = []
        for count in (1, 2, 3):
            others.append(AdvisorServiceStub(channel).Suggest.future(endless_request()))
            wait_until(
                lambda count=count: metric(server, "calls_total", method="Suggest", code=EXHAUSTED.name) == count
            )
        assert [search.code() for search in (*hogs[5:], others[2])] == [EXHAUSTED] * 3
        assert not any(search.done() for search in (*hogs[:5], *others[:2]))


def test_unread_reviews_keep_their_places_until_another_caller_needs_one():
    request = pb.ReviewRequest(record=str(reference_game("standard/2p-1.txt")), budget={"iterations": 2})
    with serving(queue=3) as server, own_channel(server, *SMALL_WINDOW) as channel, Client(server.address) as other:
        stub = AdvisorServiceStub(channel)
        unread = [stub.Review(request) for _ in range(4)]
        wait_until(lambda: len(server._pool.long_searches.sizes) == 4 and not admitted(server))
        assert stub.Review(request).code() == EXHAUSTED
        assert other.suggest(OPENING_POSITION, time_ms=51).suggestions
        wait_until(lambda: metric(server, "calls_total", method="Review", code=EXHAUSTED.name) == 2)
        assert metric(server, "calls_total", method="Review", code="OK") == 0
        del unread


def test_a_stream_that_nobody_reads_loses_its_place_in_the_end(monkeypatch):
    request = endless_request(pb.AnalyzeRequest, interval_ms=10, max_suggestions=20)
    with serving() as server, own_channel(server, *SMALL_WINDOW) as channel:
        unread = AdvisorServiceStub(channel).Analyze(request)
        next(unread)
        monkeypatch.setattr("nippon.server.calls.call.PATIENCE_SECONDS", 0.01)
        unread = AdvisorServiceStub(channel).Analyze(request)
        wait_until(lambda: metric(server, "calls_total", method="Analyze", code="DEADLINE_EXCEEDED"))


@pytest.mark.parametrize(("limit", "value", "padding", "fit"), [("calls", 5, 0, 5), ("bytes", 1 << 20, 200_000, 5)])
def test_waiting_requests_are_bounded_and_shared(held_reading, caplog, limit, value, padding, fit):
    record = OPENING + f"#{'x' * 98}\n" * (padding // 100)
    with serving(http_port=0) as server, own_channel(server) as channel, caplog.at_level(logging.INFO, "nippon.server"):
        setattr(server._lanes[1].room, f"most_{limit}", value)
        with held_reading() as holding, Client(server.address, retries=False) as other:
            request = GetPositionRequest(record=f"{record}# hold\n")
            burst = [RulesServiceStub(channel).GetPosition.future(request) for _ in range(12)]
            wait_until(lambda: holding.is_set() and sum(call.done() for call in burst) == 12 - fit)
            assert other.suggest(record, level=3).suggestions
            assert other.get_position(record).position
            assert post(server, "RulesService/GetPosition", {"record": OPENING}).status == 200
        assert Counter(call.code().name for call in burst) == {"OK": fit - 1, EXHAUSTED.name: 12 - fit + 1}
    codes = Counter(record.fields["code"] for record in caplog.records if hasattr(record, "fields"))
    assert codes[EXHAUSTED.name] == 12 - fit + 1


def test_a_request_weighs_what_it_will_take_when_decoded():
    texts = pb.SuggestRequest(record="x" * 500_000, components={"toml": "y" * 500_000}, seed=300)
    assert 1_000_000 < weight(texts.DESCRIPTOR, texts.SerializeToString()) < 1_001_000
    empty_turn = pb.SuggestRequest(only_turns=[{}]).SerializeToString()
    assert weight(texts.DESCRIPTOR, empty_turn * 10_000) > 600_000
    with pytest.raises(NipponError, match="a request may have 256 KiB"):
        weight(texts.DESCRIPTOR, empty_turn * 2_000_000)


def test_a_request_past_the_limit_is_refused_and_logged(server):
    before = metric(server, "call_duration_seconds_count", method="GetPosition")
    with own_channel(server) as channel:
        assert (
            RulesServiceStub(channel).GetPosition.future(GetPositionRequest(record="#" * (5 << 20))).code() == EXHAUSTED
        )
    wait_until(lambda: metric(server, "call_duration_seconds_count", method="GetPosition") > before)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["positions", "large records"])
def test_a_burst_fails_none_of_another_callers_searches(spawn, kind):
    if kind == "positions":
        requests = [GetPositionRequest(position=position_to_message(OPENING_POSITION))] * 1500
    else:
        requests = [GetPositionRequest(record=OPENING + f"# {'x' * 77}\n" * 12_000)] * 400
    server = spawn("--log-format", "json").await_start()
    with own_channel(server) as channel, Client(server.address, retries=False) as other:
        burst = [RulesServiceStub(channel).GetPosition.future(request) for request in requests]
        for _ in range(60):
            assert other.suggest(OPENING_POSITION, level=3).suggestions
        codes = Counter(call.code().name for call in burst)
    assert codes.keys() <= {"OK", EXHAUSTED.name}
    wait_until(lambda: Counter(call["code"] for call in server.calls() if call["method"] == "GetPosition") == codes)
    with open(f"/proc/{server.process.pid}/status") as status:
        peak_kib = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    assert peak_kib >> 10 <= BASE_MIB
