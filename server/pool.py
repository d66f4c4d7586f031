"""A fixed pool of searchers behind a bounded queue. Only the event loop's thread calls it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import grpc

from nippon.engine.text import counted
from nippon.search import Searcher, StopFlag
from nippon.server.errors import Refusal, shutting_down

T = TypeVar("T")

_GLANCE_MS = 2
_GLANCE_MIB = 4
_GLANCE_SECONDS = 0.01  # with the making of its answer


@dataclass(frozen=True, slots=True)
class Lease:
    """A searcher, and the terms on which a piece of work has it."""

    searcher: Searcher
    stop: StopFlag
    time_cap_ms: int
    capped_by_deadline: bool  # rather than by the server's maximum
    waited: float  # seconds in the queue


class SearchPool:
    def __init__(self, *, workers: int, queue: int, threads: int, memory_mib: int, max_time_ms: int) -> None:
        self.workers, self.queue, self.max_time_ms = workers, queue, max_time_ms
        self.waiting = 0
        self.closing = False
        self._admitted = 0
        self._idle = [Searcher(threads=threads, memory_mib=memory_mib) for _ in range(workers)]
        self._free = asyncio.Semaphore(workers)  # first come, first served
        self._threads = ThreadPoolExecutor(workers, "nippon-search")
        self._glancer = Searcher(memory_mib=_GLANCE_MIB)
        self._glance_thread = ThreadPoolExecutor(1, "nippon-glance")
        self._running: set[StopFlag] = set()

    @property
    def busy(self) -> int:
        return self.workers - len(self._idle)

    @contextmanager
    def admission(self) -> Iterator[None]:
        """A place for one call, which may then `run` one search at a time."""
        if self.closing:
            raise shutting_down()
        if self._admitted >= self.workers + self.queue:
            reason = f"{counted(self.workers, 'worker')} and a queue of {self.queue} are all taken; try again shortly"
            raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, reason)
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    async def run(self, work: Callable[[Lease], T], finish_by: float | None) -> T:
        """Do the work on a worker's thread when its turn comes. Cancelling the task stops it.

        `finish_by` is on `time.monotonic`. If it comes first, the work gets a glance on a small spare searcher.
        """
        queued = time.monotonic()
        has_worker = await self._wait_for_worker(finish_by)
        if self.closing:
            if has_worker:
                self._free.release()
            raise shutting_down()
        now = time.monotonic()
        left_ms = self.max_time_ms if finish_by is None else max(1, int(1000 * (finish_by - now)))
        cap_ms = min(self.max_time_ms, left_ms if has_worker else _GLANCE_MS)
        searcher, threads = (self._idle.pop(), self._threads) if has_worker else (self._glancer, self._glance_thread)
        lease = Lease(searcher, StopFlag(), cap_ms, cap_ms < self.max_time_ms, now - queued)
        self._running.add(lease.stop)
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        future = threads.submit(work, lease)
        future.add_done_callback(lambda _: loop.call_soon_threadsafe(self._take_back, lease, done))
        try:
            await done
        finally:
            lease.stop.set()  # if the task was cancelled, the searcher comes back when its thread has let go of it
        return future.result()

    def stop_searches(self) -> None:
        """Running searches answer with what they have. Waiting and new ones are refused, to be tried elsewhere."""
        self.closing = True
        for stop in self._running:
            stop.set()

    def close(self) -> None:
        self.stop_searches()
        self._threads.shutdown()
        self._glance_thread.shutdown()

    async def _wait_for_worker(self, finish_by: float | None) -> bool:
        if not self._free.locked():
            return await self._free.acquire()
        self.waiting += 1
        # Glances are made one by one, so each call leaves time for those of the calls before it.
        patience = None if finish_by is None else finish_by - time.monotonic() - _GLANCE_SECONDS * self.waiting
        try:
            async with asyncio.timeout(patience):
                return await self._free.acquire()
        except TimeoutError:
            return False
        finally:
            self.waiting -= 1

    def _take_back(self, lease: Lease, done: asyncio.Future[None]) -> None:
        if not done.cancelled():
            done.set_result(None)
        self._running.discard(lease.stop)
        if lease.searcher is not self._glancer:
            self._idle.append(lease.searcher)
            self._free.release()
