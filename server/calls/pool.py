"""Searchers behind a bounded queue, in which callers take turns. Only the event loop's thread calls it."""

import asyncio
import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

from nippon.common.text import counted
from nippon.engine import NipponError
from nippon.search import Searcher, Shelf, StopFlag
from nippon.server.calls.admission import Allowance, Holder
from nippon.server.calls.errors import shutting_down
from nippon.server.settings import Settings, spares_beside
from nippon.server.telemetry.metrics import Metrics

T = TypeVar("T")

_BEHIND_A_BROWSER = 10  # the searches' niceness, so that a page on the same machine still answers clicks at once
_GLANCE_MS = 2
_GLANCE_SECONDS = 0.01  # with the making of its answer


class Length(IntEnum):
    """Of a search, and of the longest that a searcher takes."""

    INSTANT = 0
    SHORT = 1
    LONG = 2


_MOST_ITERATIONS_AND_MS = {
    Length.INSTANT: (1000, 10),
    Length.SHORT: (8000, 50),  # enough for any level
}


def length_of(iterations: int | None, time_ms: float | None) -> Length:
    for length, (most_iterations, most_ms) in _MOST_ITERATIONS_AND_MS.items():
        if (iterations or math.inf) <= most_iterations or (time_ms or math.inf) <= most_ms:
            return length
    return Length.LONG


@dataclass(frozen=True, slots=True)
class Lease:
    """A searcher, and the terms on which a piece of work has it."""

    searcher: Searcher
    stop: StopFlag
    time_cap_ms: float
    capped_by_deadline: bool  # rather than by the server's maximum
    waited: float  # seconds in the queue


@dataclass(eq=False, slots=True)
class _Job:
    work: Callable[[Lease], Any]
    call: Holder
    finish_by: float | None
    length: Length
    outcome: asyncio.Future[Any]
    round: int = 0  # each caller has one job in a round
    overdue: bool = False  # it can wait no longer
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
    """Workers take any search. Spare searchers take only shorter and overdue ones, which so pass the long ones."""

    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self.workers, self.queue = settings.pool_size()
        self.max_time_ms = settings.max_time_ms
        self.closing = False
        when_full = f"{counted(self.workers, 'worker')} and a queue of {self.queue} are all taken"
        self._places = Allowance(self.workers + self.queue, when_full)
        self._jobs: set[_Job] = set()
        self._lock = threading.Lock()  # for what follows, which the workers' threads use too
        self._waiting: list[_Job] = []
        self._round = 0
        spares = spares_beside(self.workers)  # their trees are as large, since a seed's answer depends on the size
        shelf = None if settings.pages else Shelf.current()  # only the user's own board takes up a new fit
        searcher = partial(Searcher, memory_mib=settings.memory_mib, shelf=shelf)
        try:
            self._idle = {
                Length.LONG: [searcher(settings.threads) for _ in range(self.workers)],
                Length.SHORT: [searcher() for _ in range(spares - 1)],
                Length.INSTANT: [searcher()],
            }
        except MemoryError:
            workers = counted(self.workers, "worker")
            raise NipponError(f"not enough memory for {workers} of {settings.memory_mib} MiB") from None
        niceness = _BEHIND_A_BROWSER if settings.pages else 0
        self._threads = ThreadPoolExecutor(self.workers + spares, "nippon-search", partial(os.nice, niceness))
        idle_workers = self._idle[Length.LONG]
        metrics.gauge("nippon_workers", "Searches that can run at once.", lambda: self.workers)
        metrics.gauge("nippon_busy_workers", "Searches that are running.", lambda: self.workers - len(idle_workers))
        metrics.gauge("nippon_queue_capacity", "Searches that can wait.", lambda: self.queue)
        metrics.gauge("nippon_queue_depth", "Searches that are waiting.", lambda: len(self._waiting))

    def admission(self, call: Holder) -> AbstractContextManager[None]:
        """A place for one call, which may then `run` one search at a time."""
        if self.closing:
            raise shutting_down()
        return self._places.held_by(call)

    async def run(self, work: Callable[[Lease], T], call: Holder, finish_by: float | None, length: Length) -> T:
        """Do the work on a searcher's thread when its turn comes. Cancelling the task stops it.

        `finish_by` is on `time.monotonic`. If it comes first, the work gets a glance on a spare searcher.
        """
        if self.closing:
            raise shutting_down()
        loop = asyncio.get_running_loop()
        job, timer = _Job(work, call, finish_by, length, loop.create_future()), None
        with self._lock:
            job.round = 1 + max(
                [self._round, *(each.round for each in self._waiting if each.call.caller == call.caller)]
            )
            self._waiting.append(job)
        self._start_idle()
        if finish_by is not None and not call.searching:
            timer = loop.call_later(finish_by - job.queued - self._time_for_glances(finish_by), self._hurry, job)
        self._jobs.add(job)
        try:
            result: T = await job.outcome
            return result
        finally:
            job.stop.set()
            with self._lock:
                if job in self._waiting:
                    self._waiting.remove(job)
            call.searching = False
            self._jobs.remove(job)
            if timer:
                timer.cancel()

    def stop_searches(self) -> None:
        """Running searches answer with what they have. Waiting and new ones are refused, to be tried elsewhere."""
        self.closing = True
        with self._lock:
            refused, self._waiting = self._waiting, []
        for job in refused:
            job.settle(None, shutting_down())
        for job in self._jobs:
            job.stop.set()

    def join(self) -> None:
        """Wait for the threads to end. This alone is not for the event loop's thread."""
        self._threads.shutdown()

    def _time_for_glances(self, finish_by: float) -> float:
        """Glances are made one by one, so a job leaves time for the others that are due at about the same time."""
        with self._lock:
            near = _GLANCE_SECONDS * len(self._waiting)
            return _GLANCE_SECONDS * sum(abs((job.finish_by or math.inf) - finish_by) < near for job in self._waiting)

    def _hurry(self, job: _Job) -> None:
        job.overdue = True
        self._start_idle()

    def _start_idle(self) -> None:
        with self._lock:
            for longest, idle in self._idle.items():
                while idle and (job := self._take_next(longest)):
                    self._threads.submit(self._work_through, idle.pop(), longest, job)

    def _take_next(self, longest: Length) -> _Job | None:
        """Overdue jobs first, then by round, then by arrival. Hold the lock."""
        jobs = [job for job in self._waiting if job.length <= longest or job.overdue]
        if job := min(jobs, key=lambda job: (not job.overdue, job.round), default=None):
            self._waiting.remove(job)
            self._round = max(self._round, job.round)
            job.call.searching = True
        return job

    def _work_through(self, searcher: Searcher, longest: Length, job: _Job | None) -> None:
        """A worker takes its next job by itself: under overload, the event loop is slow to hand one over."""
        while job:
            report = self._do(job, searcher, self.max_time_ms if job.length <= longest else _GLANCE_MS)
            with self._lock:
                if (job := self._take_next(longest)) is None:
                    self._idle[longest].append(searcher)
            report()

    def _do(self, job: _Job, searcher: Searcher, most_ms: int) -> Callable[[], object]:
        """Do a job, and return the function that tells its caller."""
        now, result, failure = time.monotonic(), None, None
        left_ms = most_ms if job.finish_by is None else max(0.0, 1000 * (job.finish_by - now))
        cap_ms = min(self.max_time_ms, most_ms, left_ms)
        try:
            result = job.work(Lease(searcher, job.stop, cap_ms, cap_ms < self.max_time_ms, now - job.queued))
        except Exception as error:
            failure = error
        return partial(job.outcome.get_loop().call_soon_threadsafe, job.settle, result, failure)
