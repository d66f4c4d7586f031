"""Stands between a search and the stream of its messages, so that a slow reader never holds the search up."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from google.protobuf.message import Message

from nippon.server.calls.handling import Call


class Outbox:
    def __init__(self, *, keep_all: bool) -> None:
        """Without `keep_all`, a message replaces any that has not been sent yet."""
        self._unsent: deque[Callable[[], Message]] = deque(maxlen=None if keep_all else 1)
        self._news = asyncio.Event()

    def put(self, make_message: Callable[[], Message]) -> None:
        """The message is made only if it is sent, and not on the event loop."""
        self._unsent.append(make_message)
        self._news.set()

    async def stream(self, producer: Coroutine[Any, Any, None], call: Call) -> None:
        """Run the producer, send what it puts here, and end as it ends."""
        task = asyncio.create_task(producer)
        task.add_done_callback(lambda _: self._news.set())
        try:
            while self._unsent or not task.done():
                if self._unsent:
                    await call.send(await asyncio.to_thread(self._unsent.popleft()))
                else:
                    self._news.clear()
                    await self._news.wait()
            task.result()
        finally:
            if not task.cancel() and not task.cancelled():
                task.exception()  # the client left before it could be told; asyncio would log the error as overlooked
