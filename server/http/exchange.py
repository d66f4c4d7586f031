"""One HTTP request and its response. A client that has gone cancels the task that serves it."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError

from nippon.api.addresses import address
from nippon.common.errors import NipponError
from nippon.server.calls import call


class Exchange:
    def __init__(self, request: web.Request, keeps_alive: Callable[[], bool]) -> None:
        if request.transport is None:
            raise asyncio.CancelledError
        self._request, self._transport, self._keeps_alive = request, request.transport, keeps_alive
        self._transport.set_write_buffer_limits(1)  # so a write lasts until all of it has left, and can time out
        self.verb, self.path, self.headers = request.method, request.path, request.headers
        self.raw_query = request.rel_url.raw_query_string
        place = self._transport.get_extra_info("peername") or ("", 0)
        self.client_host: str = place[0]
        self.peer = f"{request.scheme}:{address(*place[:2])}"
        self.reply_headers = {"server": "nippon", "x-content-type-options": "nosniff", "cache-control": "no-store"}
        self.response = web.StreamResponse()

    async def chunks(self) -> AsyncIterator[bytes]:
        try:
            async for chunk in self._request.content.iter_any():
                yield chunk
        except ConnectionError:
            raise asyncio.CancelledError from None
        except (HttpProcessingError, web.RequestPayloadError):
            raise NipponError("the request's body is not valid HTTP") from None

    async def respond(self, status: int, content_type: str, body: bytes) -> None:
        self.response = web.Response(status=status, body=body)
        await self._write(content_type, b"", more=False)

    async def respond_json(self, status: int, value: object) -> None:
        await self.respond(status, "application/json", f"{json.dumps(value)}\n".encode())

    async def stream(self, content_type: str, part: bytes, *, more: bool) -> None:
        self.reply_headers["x-accel-buffering"] = "no"  # or nginx would hold the messages back
        await self._write(content_type, part, more=more)

    async def _write(self, content_type: str, part: bytes, *, more: bool) -> None:
        try:
            if not self.response.prepared:
                self.response.headers.update(self.reply_headers | {"content-type": content_type})
                if not self._keeps_alive():
                    self.response.force_close()
                await self.response.prepare(self._request)
            if more:
                await self.response.write(part)
            else:
                async with asyncio.timeout(call.PATIENCE_SECONDS):
                    await self.response.write_eof(part)
        except (ConnectionError, TimeoutError):
            self._transport.abort()
            raise asyncio.CancelledError from None
