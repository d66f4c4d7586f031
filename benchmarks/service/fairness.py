"""The parts of the load benchmark in which one caller could spoil the service for another."""

import asyncio
import json
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import product
from multiprocessing import get_context

import grpc

from benchmarks.service.process import AS_A_BOT, POSITIONS, RECORD, TIMEOUT, served, spread
from nippon.api import Client, ServiceError, to_json
from nippon.search import LEVELS
from nippon.v1.advisor_pb2 import STOP_REASON_DEADLINE
from nippon.v1.rules_pb2 import GetPositionRequest
from nippon.v1.rules_pb2_grpc import RulesServiceStub

_LARGE_RECORD = f"{RECORD}" + f"# {'x' * 77}\n" * 12_000
_BURSTS = {
    "1,500 positions": (1500, GetPositionRequest(position=POSITIONS[0])),
    "400 records of 1 MB": (400, GetPositionRequest(record=_LARGE_RECORD)),
}
_BURST_TIMEOUT = 120


def passing() -> None:
    """A level's moves, while four searches of 1 s at a time keep two workers and the queue busy."""
    done = threading.Event()
    with (
        served("--workers", 2) as server,
        Client(server.address, retries=False) as hints,
        Client(server.address, retries=False) as bot,
        ThreadPoolExecutor(4) as threads,
    ):

        def keep_asking() -> list[float]:
            times = []
            while not done.is_set():
                times.append(hints.suggest(POSITIONS[0], time_ms=1000, timeout=TIMEOUT).stats.elapsed_ms)
            return times

        askers = [threads.submit(keep_asking) for _ in range(4)]
        try:
            time.sleep(0.3)
            for level, moves in ((3, 300), (max(LEVELS), 40)):
                times, whole = [], 0
                for move in range(moves):
                    started = time.perf_counter()
                    reply = bot.suggest(POSITIONS[move % len(POSITIONS)], level=level, timeout=TIMEOUT, **AS_A_BOT)
                    times.append(1000 * (time.perf_counter() - started))
                    whole += reply.stats.stop_reason != STOP_REASON_DEADLINE
                    time.sleep(0.01)
                print(f"passing, level {level}: {spread(times)}, longest {max(times):.1f} ms;", end=" ")
                print(f"{whole} of {moves} had their whole budget")
        finally:
            done.set()
        long_ones = [each for asker in askers for each in asker.result()]
    print(f"passing: {len(long_ones)} long searches finished, the shortest after {min(long_ones):.0f} ms")


def burst() -> None:
    """One process sends all its GetPosition calls at once. Meanwhile another searches, and never retries."""
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        other.submit(_send_burst, "HTTP", "", "1,500 positions", 0).result()  # for its imports
        for transport, (kind, (count, _)) in product(("gRPC", "HTTP"), _BURSTS.items()):
            with served("--workers", 2) as server:
                target = server.address if transport == "gRPC" else server.http_address
                sent = other.submit(_send_burst, transport, target, kind, count)
                searches = _search_until(sent.done, server.address)
                time.sleep(0.2)  # for the log to catch up
                logged = server.log.read_text().count("code=RESOURCE_EXHAUSTED")
                print(f"burst of {kind} by {transport}: {dict(sent.result())}, {logged} refusals in the log")
                print(f"  at most {server.peak_mib():.0f} MiB; {searches}")


def _search_until(done: Callable[[], bool], address: str) -> str:
    times: list[float] = []
    failed = 0
    with Client(address, retries=False) as client:
        while not done() or len(times) < 60:
            started = time.perf_counter()
            try:
                client.suggest(POSITIONS[0], level=3, timeout=TIMEOUT, **AS_A_BOT)
            except ServiceError:
                failed += 1
            times.append(1000 * (time.perf_counter() - started))
            time.sleep(0.01)
    return f"{failed} of the other's {len(times)} searches failed: {spread(times)}, longest {max(times):.0f} ms"


def _send_burst(transport: str, target: str, kind: str, count: int) -> Counter[str]:
    request = _BURSTS[kind][1]

    async def at_once(call: Callable[[], Awaitable[str]]) -> Counter[str]:
        async with asyncio.timeout(_BURST_TIMEOUT):
            return Counter(await asyncio.gather(*(call() for _ in range(count))))

    async def by_grpc() -> Counter[str]:
        async with grpc.aio.insecure_channel(target) as channel:
            stub = RulesServiceStub(channel)

            async def call() -> str:
                return str((await stub.GetPosition(request).code()).name)

            return await at_once(call)

    body = to_json(request, None).encode()
    head = "POST /nippon.v1.RulesService/GetPosition HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
    data = f"{head}content-length: {len(body)}\r\n\r\n".encode() + body

    async def by_http() -> str:
        host, port = target.split(":")
        reader, writer = await asyncio.open_connection(host, int(port))
        writer.write(data)
        answered = b" 200 " in await reader.readuntil(b"\r\n\r\n")
        code = "OK" if answered else json.loads(await reader.readline())["code"].upper()
        writer.transport.abort()
        return code

    return asyncio.run(by_grpc() if transport == "gRPC" else at_once(by_http))
