"""One HTTP request and its response, over ASGI."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any

from nippon.api.addresses import address


class Exchange:
    def __init__(
        self, scope: Mapping[str, Any], receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Awaitable[None]]
    ) -> None:
        self.verb: str = scope["method"]
        self.path: str = scope["path"]
        self.headers: dict[str, str] = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        host, port = scope["client"] or ("", 0)
        self.client_host: str = host
        self.peer = f"{scope['scheme']}:{address(host, port)}"
        self.reply_headers = {"x-content-type-options": "nosniff", "cache-control": "no-store"}
        self._receive, self._send = receive, send
        self._started = False

    async def chunks(self) -> AsyncIterator[bytes]:
        more = True
        while more:
            event = await self._receive()
            if event["type"] == "http.disconnect":
                raise asyncio.CancelledError
            more = event["more_body"]
            yield event["body"]

    async def respond(self, status: int, content_type: str, body: bytes) -> None:
        self.reply_headers["content-length"] = str(len(body))
        await self._write(status, content_type, body, more=False)

    async def respond_json(self, status: int, value: object) -> None:
        await self.respond(status, "application/json", f"{json.dumps(value)}\n".encode())

    async def stream(self, content_type: str, part: bytes, *, more: bool) -> None:
        self.reply_headers["x-accel-buffering"] = "no"  # or nginx would hold the messages back
        await self._write(200, content_type, part, more=more)

    async def _write(self, status: int, content_type: str, body: bytes, *, more: bool) -> None:
        if not self._started:
            headers = self.reply_headers | {"content-type": content_type}
            pairs = [(name.encode(), value.encode("latin-1")) for name, value in headers.items()]
            await self._send({"type": "http.response.start", "status": status, "headers": pairs})
            self._started = True
        await self._send({"type": "http.response.body", "body": body, "more_body": more})
