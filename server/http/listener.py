"""The HTTP port's connections. Uvicorn speaks HTTP on each; its own server would take over the process."""

import asyncio
import ssl
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from nippon.server.http.exchange import Exchange
from nippon.server.telemetry.logs import log

MAX_CONNECTIONS = 4096
HEADER_SECONDS = 10
_IDLE_SECONDS = 75  # longer than a load balancer keeps a connection, so that it never sends on a closing one
_ACCEPTS_AT_ONCE = 4  # so that a flood of connections lets the calls under way go on
_READ_BYTES = 16 << 10  # at a time, so that a request is admitted before much of it is in memory


class Listener:
    def __init__(self, answer: Callable[[Exchange], Awaitable[None]]) -> None:
        self.answer = answer
        self.connections: dict[_Connection, None] = {}  # the longest unused first
        self.buffer = memoryview(bytearray(_READ_BYTES))
        self._server: asyncio.Server | None = None
        self._state = ServerState()
        self._config = Config(
            _application,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            proxy_headers=False,
            timeout_keep_alive=2 * _IDLE_SECONDS,
        )

    async def open(self, host: str, port: int, tls: ssl.SSLContext | None) -> int:
        """Sockets that asyncio makes itself have TCP_NODELAY."""
        self._server = await asyncio.get_running_loop().create_server(
            lambda: _Connection(self, self._config, self._state),
            host,
            port,
            backlog=_ACCEPTS_AT_ONCE,
            ssl=tls,
            ssl_handshake_timeout=HEADER_SECONDS if tls else None,
        )
        for listening in self._server.sockets:  # asyncio uses one number for the kernel's queue too
            with listening.dup() as twin:
                twin.listen(MAX_CONNECTIONS)
        return int(self._server.sockets[0].getsockname()[1])

    async def close(self, grace_seconds: float) -> None:
        """Take no more requests, and give those under way so long to end."""
        if self._server:
            self._server.close()
        for connection in list(self.connections):
            connection.shutdown()
        if self._state.tasks:
            await asyncio.wait(self._state.tasks, timeout=grace_seconds)
        for connection in list(self.connections):
            connection.transport.abort()
        await asyncio.gather(asyncio.sleep(0), *self._state.tasks)

    def make_room(self) -> None:
        """The address with the most connections loses one: an idle one if it has any, and the longest unused."""
        hosts = Counter(connection.host for connection in self.connections)
        ((host, _),) = hosts.most_common(1)
        loser = min((each for each in self.connections if each.host == host), key=lambda each: bool(each.request))
        log.warning("closed a connection from %s: there are %d already", host, MAX_CONNECTIONS)
        del self.connections[loser]
        loser.transport.abort()


class _Connection(H11Protocol, asyncio.BufferedProtocol):
    """Adds limits on waiting, and ends a request when its client leaves."""

    def __init__(self, listener: Listener, config: Config, state: ServerState) -> None:
        super().__init__(config, state, {"connection": self})
        self.access_log = False
        self.request: asyncio.Task[Any] | None = None
        self._listener = listener
        self._timer: asyncio.TimerHandle | None = None

    @property
    def host(self) -> str:
        return self.client[0] if self.client else ""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self._listener.connections) >= MAX_CONNECTIONS:
            self._listener.make_room()
        self._listener.connections[self] = None
        self._close_in(HEADER_SECONDS)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._listener.buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._timer and self._timer.when() > self.loop.time() + HEADER_SECONDS:
            self._close_in(HEADER_SECONDS)
        self.data_received(bytes(self._listener.buffer[:nbytes]))

    def pause_writing(self) -> None:
        super().pause_writing()
        self._close_in(_IDLE_SECONDS)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self.request:
            self._close_in(None)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._listener.connections.pop(self, None)
        self._close_in(None)
        if self.request:
            self.request.cancel()

    async def serve(self, exchange: Exchange) -> None:
        connections = self._listener.connections
        if self not in connections:
            return
        connections[self] = connections.pop(self)
        self.request = asyncio.current_task()
        self._close_in(None)
        try:
            with suppress(asyncio.CancelledError):
                await self._listener.answer(exchange)
        finally:
            self.request = None
            if self in connections:
                self._close_in(_IDLE_SECONDS)

    def _close_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self.loop.call_later(seconds, self.transport.abort)


async def _application(scope: Any, receive: Any, send: Any) -> None:
    await scope["state"]["connection"].serve(Exchange(scope, receive, send))
