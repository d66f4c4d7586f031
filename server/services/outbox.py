"""Stands between a search and the stream of its snapshots, so that a slow reader never holds the search up."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from google.protobuf.message import Message

from nippon.server.calls.call import Call


class Outbox:
    def __init__(self) -> None:
        self._unsent: Message | None = None
        self._news = asyncio.Event()

    def put(self, message: Message) -> None:
        """It replaces any that has not been sent yet."""
        self._unsent = message
        self._news.set()

    async def stream(self, producer: Coroutine[Any, Any, Message], call: Call) -> None:
        """Run the producer, send what it puts here, and end with its result."""
        task = asyncio.create_task(producer)
        task.add_done_callback(lambda _: self._news.set())
        try:
            while not task.done():
                await self._news.wait()
                self._news.clear()
                message, self._unsent = self._unsent, None
                if message is not None and not task.done():
                    await call.send(message)
            await call.send(task.result())
        finally:
            if not task.cancel() and not task.cancelled():
                task.exception()  # the client left before it could be told; asyncio would log the error as overlooked
