"""One back end with many tables: its long searches, its clocks, and work that nobody waits for."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
import pytest

from nippon.api import Client, position_to_message
from nippon.common import stopping
from nippon.engine import Position
from nippon.engine.records import history
from nippon.search import Searcher
from nippon.v1 import advisor_pb2 as pb
from nippon.v1.advisor_pb2_grpc import AdvisorServiceStub
from nippon.v1.rules_pb2 import GetPositionRequest
from nippon.v1.rules_pb2_grpc import RulesServiceStub
from tests.helpers import OPENING
from tests.server.support import (
    OPENING_POSITION,
    PATIENCE,
    admitted,
    endless_request,
    endless_searches,
    fault_paths,
    metric,
    own_channel,
    serving,
    wait_until,
)

EXHAUSTED = grpc.StatusCode.RESOURCE_EXHAUSTED
FIXES = OPENING.replace("nippon-record 1", "nippon-record 2") + "fix seat 0 yen 1000\nfix seat 0 yen 2000\n" * 2000


def queued(server, stub, request):
    before = admitted(server) + metric(server, "calls_total", method="Suggest", code=EXHAUSTED.name)
    search = stub.Suggest.future(request)
    wait_until(lambda: admitted(server) + metric(server, "calls_total", method="Suggest", code=EXHAUSTED.name) > before)
    return search


@pytest.mark.parametrize("level", [3, pytest.param(8, marks=pytest.mark.slow)])
def test_a_back_ends_own_long_searches_take_no_room_from_its_moves(level):
    with serving(queue=2) as server, own_channel(server) as channel:
        stub = AdvisorServiceStub(channel)
        hints = [queued(server, stub, endless_request()) for _ in range(4)]
        assert hints[-1].code() == EXHAUSTED
        move = pb.SuggestRequest(position=position_to_message(OPENING_POSITION), level=level, max_suggestions=1)
        moves = [stub.Suggest.future(move) for _ in range(40)]
        assert {each.result(PATIENCE).stats.stop_reason for each in moves} == {pb.STOP_REASON_ITERATIONS}
        assert not any(hint.done() for hint in hints[:3])


def test_a_table_gets_a_place_and_its_turn_beside_another_of_the_same_connection():
    with serving(queue=4) as server, own_channel(server) as channel:
        stub = AdvisorServiceStub(channel)
        hogs = [queued(server, stub, endless_request(table="hog")) for _ in range(5)]
        request = endless_request(table="other")
        request.budget.time_ms = 51
        other = stub.Suggest.future(request)
        assert hogs[4].code() == EXHAUSTED
        wait_until(lambda: admitted(server) == 5)
        hogs[0].cancel()
        hogs[1].cancel()
        assert other.result(PATIENCE).stats.stop_reason == pb.STOP_REASON_TIME
        assert not any(search.done() for search in hogs[2:4])


@pytest.fixture
def clocks_seen(monkeypatch):
    seen, search = [], Searcher.search
    monkeypatch.setattr(
        Searcher, "search", lambda self, query, **more: seen.append(query.clock_ms) or search(self, query, **more)
    )
    return seen


def test_time_in_the_queue_comes_off_the_clock(clocks_seen):
    clock_ms = 1000 * PATIENCE * 100
    with serving() as server, Client(server.address) as client, ThreadPoolExecutor() as threads:
        client.suggest(OPENING_POSITION, clock_ms=clock_ms, time_ms=1)
        with endless_searches(server):
            reply = threads.submit(client.suggest, OPENING_POSITION, clock_ms=clock_ms, time_ms=51)
            wait_until(lambda: metric(server, "queue_depth"))
            client.suggest(OPENING_POSITION, time_ms=50)  # for some time to pass
        waited_ms = reply.result(PATIENCE).stats.queue_ms
    assert waited_ms > 40
    assert clocks_seen[-1] <= clock_ms - 1000 - waited_ms
    assert clocks_seen[0] <= clock_ms - 1000


@pytest.mark.parametrize("queue", [0, 8])
def test_a_move_on_a_clock_is_neither_refused_nor_kept_waiting_by_long_searches(queue):
    with serving(queue=queue) as server, endless_searches(server) as (long_one,), Client(server.address) as client:
        reply = client.suggest(OPENING_POSITION, clock_ms=5000, max_suggestions=1)
        OPENING_POSITION.apply(reply.suggestions[0].notation)
        assert not long_one.done()
        assert not metric(server, "calls_total", method="Suggest", code=EXHAUSTED.name)


def test_an_empty_clock_still_gets_a_turn_and_an_increment_needs_a_clock(client):
    OPENING_POSITION.apply(client.suggest(OPENING_POSITION, clock_ms=0).suggestions[0].notation)
    assert fault_paths(client.suggest, OPENING_POSITION, increment_ms=5) == ["budget.increment_ms"]


def test_variety_changes_the_opening_and_a_seed_repeats_it(client):
    def opening(seed, variety_vp):
        reply = client.suggest(Position.new(2, 1), iterations=500, seed=seed, variety_vp=variety_vp, max_suggestions=1)
        return reply.suggestions[0].notation

    varied = [opening(seed, 5) for seed in range(8)]
    assert len(set(varied)) > len({opening(seed, 0) for seed in range(8)})
    assert opening(3, 5) == varied[3]
    assert fault_paths(client.suggest, OPENING_POSITION, variety_vp=float("nan")) == ["variety_vp"]


def test_a_listed_turn_that_is_not_possible_here_is_ignored_with_a_warning(client):
    reply = client.suggest(
        OPENING_POSITION, iterations=50, only_turns=["export", "mines red 1"], exclude_turns=["market"]
    )
    assert [each.notation for each in reply.suggestions] == ["mines red 1"]
    assert sorted(warning.partition(":")[0] for warning in reply.warnings) == ["exclude_turns[0]", "only_turns[0]"]
    assert fault_paths(client.suggest, OPENING_POSITION, only_turns=["export"]) == ["only_turns[0]"]


@pytest.mark.parametrize("ending", ["cancel", pytest.param("deadline", marks=pytest.mark.slow), "shutdown"])
def test_a_replay_stops_with_its_call(monkeypatch, ending):
    """Its first correction lasts until the call has ended."""
    fixes, begun, corrected = [], threading.Event(), history.corrected

    def slowly(*arguments):
        fixes.append(arguments)
        begun.set()
        stopping._FLAG.get().wait(PATIENCE)
        return corrected(*arguments)

    monkeypatch.setattr(history, "corrected", slowly)
    monkeypatch.setattr("nippon.server.app._DRAIN_SECONDS", 0.01)
    with ExitStack() as outlasting, serving() as server:
        stub = RulesServiceStub(outlasting.enter_context(own_channel(server)))
        call = stub.GetPosition.future(GetPositionRequest(record=FIXES), timeout=1 if ending == "deadline" else None)
        assert begun.wait(PATIENCE)
        if ending == "cancel":
            call.cancel()
        if ending != "shutdown":
            wait_until(lambda: metric(server, "call_duration_seconds_count", method="GetPosition"))
    assert len(fixes) == 1


def test_a_move_on_a_clock_that_loses_its_place_is_answered_all_the_same():
    with (
        serving(queue=3) as server,
        endless_searches(server),
        own_channel(server) as site,
        own_channel(server) as other,
    ):
        request = pb.SuggestRequest(position=position_to_message(OPENING_POSITION), budget={"clock_ms": 2**31})
        *waiting, newest = [queued(server, AdvisorServiceStub(site), request) for _ in range(3)]
        newcomer = AdvisorServiceStub(other).Suggest.future(endless_request())
        assert newest.result(PATIENCE).stats.stop_reason == pb.STOP_REASON_TIME
        assert not any(search.done() for search in (*waiting, newcomer))


def test_uploads_that_stall_do_not_shut_their_connection_out(server, monkeypatch):
    monkeypatch.setattr("nippon.server.calls.grpc_calls._STALLED_SECONDS", 0.01)
    ended = threading.Event()
    with own_channel(server) as channel:
        upload = channel.stream_unary("/nippon.v1.RulesService/GetPosition")
        stalled = [upload.future(iter(ended.wait, True)) for _ in range(8)]
        try:
            wait_until(lambda: len(server._lanes[1].room.sizes) == 8)
            assert RulesServiceStub(channel).GetPosition(GetPositionRequest(record=OPENING), PATIENCE / 2).position
            assert not any(each.done() for each in stalled)
        finally:
            ended.set()
