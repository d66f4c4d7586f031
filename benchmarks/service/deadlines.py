"""The part of the load benchmark with requests whose answers are costly to make, under short deadlines."""

import time
from functools import cache
from itertools import islice
from typing import Any

import grpc

from benchmarks.service.process import served
from nippon.api import position_from_message, position_to_message, turn_to_message
from nippon.engine import Record
from nippon.v1.advisor_pb2 import Budget, ReviewRequest, SuggestRequest
from nippon.v1.advisor_pb2_grpc import AdvisorServiceStub

_ENDLESS = Budget(time_ms=60_000)
_SUGGEST_MS, _REVIEW_MS = (100, 200, 500), (1000, 2000, 5000)


@cache
def costly_requests() -> dict[str, Any]:
    record = Record.new(2, seed=1)
    rich = position_to_message(record.position)
    rich.players[0].blueprints = 40
    turns = map(turn_to_message, islice(position_from_message(rich).legal_turns(), 218))
    while not record.position.finished:
        record = record.play("consolidate")
    return {
        "218 only_turns": SuggestRequest(position=rich, only_turns=turns, budget=_ENDLESS),
        "100 suggestions with many upgrades": SuggestRequest(position=rich, max_suggestions=100, budget=_ENDLESS),
        "a Review of 600 turns": ReviewRequest(record=str(record), budget=_ENDLESS),
    }


def deadlines() -> None:
    """How many calls are answered whole within their deadline, when their budget alone would take a minute."""
    with served("--workers", 1) as server:
        advisor = AdvisorServiceStub(server.channel)
        for name, request in costly_requests().items():
            is_review = isinstance(request, ReviewRequest)
            for deadline_ms in _REVIEW_MS if is_review else _SUGGEST_MS:
                times, calls = [], 3 if is_review else 10
                for _ in range(calls):
                    started, timeout = time.perf_counter(), deadline_ms / 1000
                    try:
                        list(advisor.Review(request, timeout)) if is_review else advisor.Suggest(request, timeout)
                        times.append(1000 * (time.perf_counter() - started))
                    except grpc.RpcError as error:
                        if error.code() != grpc.StatusCode.DEADLINE_EXCEEDED:
                            raise
                longest = f", the slowest in {max(times):.0f} ms" if times else ""
                print(f"deadlines, {name}, {deadline_ms} ms: {len(times)} of {calls} in time{longest}")
