"""Limits on the calls that are open. Only the event loop's thread uses them."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

import grpc

from nippon.common.stopping import until
from nippon.server.calls.errors import Refusal
from nippon.server.calls.sharing import Sharer, over_its_share

T = TypeVar("T")

LANE_CALLS = 512
ROOM_MIB = 16
_THREADS, _THREADS_FOR_A_CALLER = 3, 2


class Guest(Sharer, Protocol):
    """A call, as a room sees it."""

    searching: bool

    def interrupt(self, refusal: Refusal) -> None: ...


class Room:
    """Holds so many calls, and so many bytes of their requests. One caller may fill it, until another needs a place."""

    def __init__(self, calls: int, mib: int, when_full: str) -> None:
        self.most_calls, self.most_bytes, self._when_full = calls, mib << 20, when_full
        self.sizes: dict[Guest, int] = {}  # oldest first
        self._bytes = 0

    def hold(self, call: Guest, size: int) -> None:
        """Let a call in, or raise its size. A running search is never pushed out for it."""
        while call not in self.sizes and len(self.sizes) >= self.most_calls:
            self._push_out(dict.fromkeys(self.sizes, 1), call, 1, self._when_full)
        extra = max(0, size - self.sizes.get(call, 0))
        while self._bytes + extra > self.most_bytes:
            self._push_out(self.sizes, call, extra, f"{self.most_bytes >> 20} MiB of requests are waiting already")
        self.sizes[call] = self.sizes.get(call, 0) + extra
        self._bytes += extra

    def release(self, call: Guest) -> None:
        self._bytes -= self.sizes.pop(call, 0)

    def _push_out(self, amounts: dict[Guest, int], newcomer: Guest, wanted: int, reason: str) -> None:
        refusal = Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, f"{reason}; try again shortly")
        waiting = {call: amount for call, amount in amounts.items() if amount and not call.searching}
        if (loser := over_its_share(waiting, newcomer, wanted)) is None:
            raise refusal
        self.release(loser)
        loser.interrupt(refusal)


class Semaphores:
    """One for each key, for as long as it is in use."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._in_use: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Semaphore:
        return self._in_use.setdefault(key, asyncio.Semaphore(self._at_once))


class Lane:
    """What the calls of one service share. Each service has its own, so a burst at one leaves the other alone."""

    def __init__(self, service: str) -> None:
        self.room = Room(LANE_CALLS, ROOM_MIB, f"{service} has {LANE_CALLS} open calls already")
        self.threads = ThreadPoolExecutor(_THREADS, f"nippon-{service}")
        self._tables, self._callers = Semaphores(1), Semaphores(_THREADS_FOR_A_CALLER)
        self._on_the_loop = Semaphores(1)

    async def take_turn(self, call: Sharer) -> None:
        """Light work is done on the event loop. Each pass of it has one call of a caller, however many have come."""
        await (turn := self._on_the_loop[call.caller]).acquire()
        asyncio.get_running_loop().call_soon(turn.release)

    async def off_loop(self, call: Sharer, work: Callable[[], T]) -> T:
        """No table or caller has all the threads. The work stops when the call does."""
        stop = threading.Event()
        try:
            async with self._tables[call.caller, call.table], self._callers[call.caller]:
                return await asyncio.get_running_loop().run_in_executor(self.threads, until, stop, work)
        finally:
            stop.set()
