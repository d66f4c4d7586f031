"""A fixed pool of searchers behind a bounded queue. Only the event loop's thread calls it."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import grpc

from nippon.common.text import counted
from nippon.engine import NipponError
from nippon.search import Searcher, StopFlag
from nippon.server.calls.errors import Refusal, shutting_down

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


@dataclass(eq=False, slots=True)
class _Job:
    work: Callable[[Lease], Any]
    finish_by: float | None
    outcome: asyncio.Future[Any]
    queued: float = field(default_factory=time.monotonic)
    stop: StopFlag = field(default_factory=StopFlag)

    def settle(self, result: Any, error: Exception | None) -> None:
        if self.outcome.cancelled():
            return
        if error is None:
            self.outcome.set_result(result)
        else:
            self.outcome.set_exception(error)


class SearchPool:
    def __init__(self, *, workers: int, queue: int, threads: int, memory_mib: int, max_time_ms: int) -> None:
        self.workers, self.queue, self.max_time_ms = workers, queue, max_time_ms
        self.closing = False
        self._admitted = 0
        self._jobs: set[_Job] = set()
        self._lock = threading.Lock()  # for `_waiting` and `_idle`, which the workers' threads use too
        self._waiting: deque[_Job] = deque()
        try:
            self._idle = [Searcher(threads=threads, memory_mib=memory_mib) for _ in range(workers)]
        except MemoryError:
            raise NipponError(f"not enough memory for {counted(workers, 'worker')} of {memory_mib} MiB") from None
        self._threads = ThreadPoolExecutor(workers, "nippon-search")
        self._glancer = Searcher(memory_mib=_GLANCE_MIB)
        self._glance_thread = ThreadPoolExecutor(1, "nippon-glance")

    @property
    def busy(self) -> int:
        return self.workers - len(self._idle)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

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
        if self.closing:
            raise shutting_down()
        loop = asyncio.get_running_loop()
        job, timer = _Job(work, finish_by, loop.create_future()), None
        with self._lock:
            searcher = self._idle.pop() if self._idle else None
            if searcher is None:
                self._waiting.append(job)
        if searcher is not None:
            self._threads.submit(self._work_through, searcher, job)
        elif finish_by is not None:
            # Glances are made one by one, so each call leaves time for those of the calls before it.
            timer = loop.call_later(finish_by - job.queued - _GLANCE_SECONDS * self.waiting, self._glance, job)
        self._jobs.add(job)
        try:
            result: T = await job.outcome
            return result
        finally:
            job.stop.set()
            self._withdraw(job)
            self._jobs.remove(job)
            if timer:
                timer.cancel()

    def stop_searches(self) -> None:
        """Running searches answer with what they have. Waiting and new ones are refused, to be tried elsewhere."""
        self.closing = True
        with self._lock:
            refused, self._waiting = self._waiting, deque()
        for job in refused:
            job.settle(None, shutting_down())
        for job in self._jobs:
            job.stop.set()

    def join(self) -> None:
        """Wait for the threads to end. This alone is not for the event loop's thread."""
        self._threads.shutdown()
        self._glance_thread.shutdown()

    def _withdraw(self, job: _Job) -> bool:
        with self._lock:
            if found := job in self._waiting:
                self._waiting.remove(job)
            return found

    def _glance(self, job: _Job) -> None:
        if self._withdraw(job):
            self._glance_thread.submit(lambda: self._do(job, self._glancer, _GLANCE_MS)())

    def _work_through(self, searcher: Searcher, job: _Job | None) -> None:
        """A worker takes its next job by itself: under overload, the event loop is slow to hand one over."""
        while job:
            report = self._do(job, searcher, self.max_time_ms)
            with self._lock:
                job = self._waiting.popleft() if self._waiting else None
                if job is None:
                    self._idle.append(searcher)
            report()

    def _do(self, job: _Job, searcher: Searcher, most_ms: int) -> Callable[[], object]:
        """Do a job, and return the function that tells its caller."""
        now, result, failure = time.monotonic(), None, None
        left_ms = most_ms if job.finish_by is None else max(1, int(1000 * (job.finish_by - now)))
        cap_ms = min(self.max_time_ms, most_ms, left_ms)
        try:
            result = job.work(Lease(searcher, job.stop, cap_ms, cap_ms < self.max_time_ms, now - job.queued))
        except Exception as error:
            failure = error
        return partial(job.outcome.get_loop().call_soon_threadsafe, job.settle, result, failure)
