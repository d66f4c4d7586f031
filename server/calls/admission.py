"""Limits on the work that waits, shared fairly among callers. Only the event loop's thread uses them."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

import grpc

from nippon.server.calls.errors import Refusal

T = TypeVar("T")

LANE_CALLS = 512
LANE_MIB = 16
_LANE_THREADS = 2


class Holder(Protocol):
    """A call, as admission sees it."""

    caller: str
    searching: bool

    def interrupt(self, refusal: Refusal) -> None: ...


class Allowance:
    """One caller may use all of it, until another needs some: then whoever holds the most loses its newest calls."""

    def __init__(self, capacity: int, when_full: str) -> None:
        self._capacity, self._when_full = capacity, when_full
        self._held: dict[Holder, int] = {}  # oldest first
        self.used = 0

    @contextmanager
    def held_by(self, call: Holder, amount: int = 1) -> Iterator[None]:
        try:
            self.take(call, amount)
            yield
        finally:
            self._release(call)

    def take(self, call: Holder, amount: int) -> None:
        """Raise a call's part to this amount, or refuse it."""
        extra = max(0, amount - self._held.get(call, 0))
        while self.used + extra > self._capacity:
            refusal = Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, f"{self._when_full}; try again shortly")
            if (loser := self._over_its_share(call.caller, extra)) is None:
                raise refusal
            self._release(loser)
            loser.interrupt(refusal)
        self._held[call] = self._held.get(call, 0) + extra
        self.used += extra

    def _release(self, call: Holder) -> None:
        self.used -= self._held.pop(call, 0)

    def _over_its_share(self, newcomer: str, extra: int) -> Holder | None:
        """The newest waiting call of the caller with the most waiting, if that caller would still have the most."""
        waiting: Counter[str] = Counter()
        newest: dict[str, Holder] = {}
        for call, amount in self._held.items():
            if amount and not call.searching:
                waiting[call.caller] += amount
                newest[call.caller] = call
        for caller, amount in waiting.most_common(1):
            if amount - self._held[newest[caller]] > waiting[newcomer] + extra:
                return newest[caller]
        return None


class PerCaller:
    """A semaphore for each caller, for as long as it is in use."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._semaphores: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def __getitem__(self, caller: str) -> asyncio.Semaphore:
        return self._semaphores.setdefault(caller, asyncio.Semaphore(self._at_once))


class Lane:
    """What the open calls of one service share. Each service has its own, so a burst at one leaves the other alone."""

    def __init__(self, service: str, calls: int = LANE_CALLS) -> None:
        self.service = service
        self.calls = Allowance(calls, f"{service} has {calls} open calls already")
        self.bytes = Allowance(LANE_MIB << 20, f"{service} has {LANE_MIB} MiB of requests waiting already")
        self._threads = ThreadPoolExecutor(_LANE_THREADS, f"nippon-{service}")
        self._turns = PerCaller(1)

    async def off_loop(self, call: Holder, work: Callable[[], T]) -> T:
        """Each caller has one piece of work at a time with the threads, so callers take turns."""
        async with self._turns[call.caller]:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
