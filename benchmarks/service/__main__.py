"""Load benchmark of `nippon serve`, on loopback, bounded in count and time.

Usage: python -m benchmarks.service [PART...]
Parts: overhead json_overhead cancel scaling overload passing burst deadlines memory
"""

import asyncio
import http.client
import json
import re
import statistics
import sys
import time
from collections import Counter
from typing import Any

import grpc

from benchmarks.service.deadlines import deadlines
from benchmarks.service.fairness import burst, passing
from benchmarks.service.process import AS_A_BOT, POSITIONS, TIMEOUT, served, spread
from nippon.api import AsyncClient, ServiceError, to_json
from nippon.engine import Components
from nippon.v1.advisor_pb2 import AnalyzeRequest, Budget, GetInfoRequest, SuggestRequest
from nippon.v1.advisor_pb2_grpc import AdvisorServiceStub
from nippon.v1.rules_pb2 import ApplyTurnRequest, GetPositionRequest, ListChoicesRequest
from nippon.v1.rules_pb2_grpc import RulesServiceStub
from nippon.v1.turn_pb2 import Turn

KINDS: dict[str, dict[str, Any]] = {
    "1 suggestion, no explanations": AS_A_BOT,
    "5 suggestions, no explanations": {"omit_explanations": True},
    "5 suggestions, explained": {},
}


def overhead() -> None:
    """A call's time, in the server's log and at the client, less the search's own `elapsed_ms`."""
    with served("--workers", 1) as server:
        advisor = AdvisorServiceStub(server.channel)
        for name, fields in KINDS.items():
            searches, trips, empty_trips = [], [], []
            for seed in range(1000):
                position = POSITIONS[seed % len(POSITIONS)]
                request = SuggestRequest(position=position, budget=Budget(iterations=100), seed=seed, **fields)
                started = time.perf_counter()
                reply = advisor.Suggest(request, timeout=TIMEOUT)
                answered = time.perf_counter()
                advisor.GetInfo(GetInfoRequest(), timeout=TIMEOUT)
                empty_trips.append(1000 * (time.perf_counter() - answered))
                searches.append(reply.stats.elapsed_ms)
                trips.append(1000 * (answered - started) - reply.stats.elapsed_ms)
            time.sleep(0.2)  # for the log to catch up
            logged = re.findall(r"method=Suggest code=OK ms=(\S+)", server.log.read_text())[-len(searches) :]
            inside = [float(whole) - search for whole, search in zip(logged, searches, strict=True)]
            print(f"overhead, {name}:\n  in the server: {spread(inside)}\n  at the client: {spread(trips)}")
            print(f"  GetInfo at the client, for gRPC's own share: {spread(empty_trips)}")


def json_overhead() -> None:
    """The same round trip over HTTP and JSON, on one connection."""
    with served("--workers", 1) as server:
        connection = http.client.HTTPConnection(server.http_address, timeout=TIMEOUT)
        for name, fields in KINDS.items():
            trips = []
            for seed in range(1000):
                position = POSITIONS[seed % len(POSITIONS)]
                body = to_json(
                    SuggestRequest(position=position, budget=Budget(iterations=100), seed=seed, **fields), None
                )
                started = time.perf_counter()
                connection.request(
                    "POST", "/nippon.v1.AdvisorService/Suggest", body, {"content-type": "application/json"}
                )
                reply = connection.getresponse().read()
                trips.append(1000 * (time.perf_counter() - started) - json.loads(reply)["stats"]["elapsed_ms"])
            print(f"overhead with JSON, {name}: {spread(trips)}")


def cancel() -> None:
    """From cancelling the only worker's search until the search that waited behind it has answered."""
    times = []
    with served("--workers", 1) as server:
        advisor = AdvisorServiceStub(server.channel)
        for _ in range(100):
            running = advisor.Analyze(
                AnalyzeRequest(position=POSITIONS[0], budget=Budget(time_ms=9000), interval_ms=30)
            )
            next(running)
            request = SuggestRequest(position=POSITIONS[0], budget=Budget(iterations=1), **AS_A_BOT)
            waiting = advisor.Suggest.future(request, timeout=TIMEOUT)
            time.sleep(0.01)
            started = time.perf_counter()
            running.cancel()
            waiting.result()
            times.append(1000 * (time.perf_counter() - started))
    print(f"cancel: {spread(times)}, longest {max(times):.2f} ms")


async def _load(address: str, callers: int, seconds: float, retries: bool = True, **budget: Any) -> Counter[str]:
    """What callers got done in so many seconds, each calling again as soon as it is answered."""
    totals: Counter[str] = Counter()

    async def caller(client: AsyncClient) -> None:
        while True:
            try:
                reply = await client.suggest(POSITIONS[0], seed=1, **budget, **AS_A_BOT)
                totals.update(answered=1, iterations=reply.stats.iterations)
            except ServiceError as error:
                if error.code != grpc.StatusCode.RESOURCE_EXHAUSTED:
                    raise

    async with AsyncClient(address, timeout=TIMEOUT, retries=retries) as client:
        tasks = [asyncio.create_task(caller(client)) for _ in range(callers)]
        await asyncio.sleep(0.5)
        totals.clear()
        failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        for task in tasks:
            task.cancel()
        for task in failed:
            task.result()
        return totals.copy()


def scaling() -> None:
    """Iterations a second, from searches of 100 ms, with one worker and with two."""
    rates: dict[int, list[float]] = {1: [], 2: []}
    with served("--workers", 1) as one, served("--workers", 2) as two:
        for _ in range(3):
            for workers, server in ((1, one), (2, two)):
                rates[workers].append(asyncio.run(_load(server.address, 4, 3, time_ms=100))["iterations"] / 3)
    single, double = (statistics.median(rates[workers]) for workers in (1, 2))
    print(f"scaling: {single:,.0f} iterations/s with 1 worker, {double:,.0f} with 2: {double / single:.2f} times")


def overload() -> None:
    """2 workers and a queue of 4 fit 6 callers. Each figure is the median of 3 rounds, which take turns."""
    crowds = {
        "6 callers": (6, True),
        "60 callers, with gRPC's retry policy": (60, True),
        "60 callers who never pause": (60, False),
    }
    with served("--workers", 2, "--queue", 4) as server:
        probe = SuggestRequest(position=POSITIONS[0], budget=Budget(time_ms=50), seed=1)
        iterations = AdvisorServiceStub(server.channel).Suggest(probe, timeout=TIMEOUT).stats.iterations
        for budget in ({"time_ms": 50}, {"iterations": iterations}):
            rates: dict[str, list[float]] = {name: [] for name in crowds}
            for name in [*crowds] * 3:
                callers, retries = crowds[name]
                rates[name].append(
                    asyncio.run(_load(server.address, callers, 2.5, retries, **budget))["answered"] / 2.5
                )
            medians = {name: statistics.median(values) for name, values in rates.items()}
            for name, rate in medians.items():
                print(
                    f"overload, {budget}, {name}: {rate:.1f} answers/s, {rate / max(medians.values()):.0%} of the peak"
                )


def memory() -> None:
    """100,000 calls: searches, streams, rules calls and refusals, and now and then a new component set."""
    with served("--workers", 2) as server:
        advisor, rules = AdvisorServiceStub(server.channel), RulesServiceStub(server.channel)
        sizes = []
        for batch in range(20_000):
            position = POSITIONS[batch % len(POSITIONS)]
            search: dict[str, Any] = {"position": position, "budget": {"iterations": 8}, **AS_A_BOT}
            own: Any = None if batch % 100 else {"toml": f"{Components.default().text}# {batch}"}
            stream = advisor.Analyze(AnalyzeRequest(**search), timeout=TIMEOUT)
            calls = [
                advisor.Suggest.future(SuggestRequest(**search), timeout=TIMEOUT),
                advisor.Suggest.future(SuggestRequest(), timeout=TIMEOUT),
                rules.GetPosition.future(GetPositionRequest(position=position, components=own), timeout=TIMEOUT)
                if own
                else rules.ListChoices.future(ListChoicesRequest(position=position), timeout=TIMEOUT),
                rules.ApplyTurn.future(
                    ApplyTurnRequest(position=position, turn=Turn(notation="mines")), timeout=TIMEOUT
                ),
            ]
            list(stream)
            if (codes := [call.code().name for call in calls]) != ["OK", "INVALID_ARGUMENT", "OK", "INVALID_ARGUMENT"]:
                sys.exit(f"unexpected codes: {codes}")
            if (batch + 1) % 4000 == 0:
                sizes.append(f"{server.metric('process_resident_memory_bytes') / 2**20:.1f}")
    print(f"memory: {', '.join(sizes)} MiB resident after each 20,000 calls")


PARTS = {
    part.__name__: part
    for part in (overhead, json_overhead, cancel, scaling, overload, passing, burst, deadlines, memory)
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - PARTS.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
