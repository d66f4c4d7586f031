"""Load benchmark of `nippon serve`, on loopback, bounded in count and time.

Usage: python -m benchmarks.service [PART...]
Parts: overhead passing burst deadlines
"""

import re
import sys
import time
from typing import Any

from benchmarks.service.deadlines import deadlines
from benchmarks.service.fairness import burst, passing
from benchmarks.service.process import AS_A_BOT, POSITIONS, TIMEOUT, served, spread
from nippon.v1.advisor_pb2 import Budget, GetInfoRequest, SuggestRequest
from nippon.v1.advisor_pb2_grpc import AdvisorServiceStub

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


PARTS = {part.__name__: part for part in (overhead, passing, burst, deadlines)}

if __name__ == "__main__":
    if set(sys.argv[1:]) - PARTS.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
