"""Calls that come by gRPC."""

import asyncio
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

import grpc
from google.rpc import status_pb2  # type: ignore[import-untyped]

from nippon.server.calls.admission import Semaphores
from nippon.server.calls.call import MAX_REQUEST_BYTES, Call, Method
from nippon.server.calls.errors import Refusal
from nippon.server.calls.handling import Gate

# A client opens 100 before it has heard of a limit. gRPC hands calls over in their order, so many more would make
# another caller wait.
_STREAMS_BESIDE_SEARCHES = 100
_UNREAD_BYTES = 32 << 10
_READS_AT_ONCE = 4
_STALLED_SECONDS = 0.25
_NO_LIMIT = 2**31 - 1
_STREAM_ERRORS = (grpc.aio.InternalError, grpc.aio.UsageError, asyncio.InvalidStateError)


def grpc_server(gate: Gate, methods: Iterable[Method], *, searches: int, connection_age_ms: int) -> grpc.aio.Server:
    options = {
        "grpc.so_reuseport": 0,  # or a second server would silently share the port
        "grpc.keepalive_time_ms": 20_000,  # finds clients that vanished without closing their connection
        "grpc.keepalive_timeout_ms": 10_000,
        "grpc.http2.ping_timeout_ms": 10_000,
        "grpc.http2.max_pings_without_data": 0,
        "grpc.keepalive_permit_without_calls": 1,
        "grpc.http2.min_ping_interval_without_data_ms": 5_000,
        "grpc.max_connection_age_ms": connection_age_ms,  # a client looks for new replicas only when it reconnects
        # A burst waits in its own client, and a request waits there until it is read.
        "grpc.max_concurrent_streams": min(_NO_LIMIT, searches + _STREAMS_BESIDE_SEARCHES),
        "grpc.http2.bdp_probe": 0,
        "grpc.http2.lookahead_bytes": _UNREAD_BYTES,
        "grpc.max_receive_message_length": MAX_REQUEST_BYTES,
        # Past limits of its own, gRPC drops any caller's calls at random, and logs nothing.
        "grpc.http.overload_protection": 0,
        "grpc.server.max_pending_requests": _NO_LIMIT,
        "grpc.server.max_pending_requests_hard_limit": _NO_LIMIT,
    }
    reads = Semaphores(_READS_AT_ONCE)
    handlers = [
        grpc.method_handlers_generic_handler(method.service, {method.name: _handler(gate, method, reads)})
        for method in methods
    ]
    return grpc.aio.server(handlers=handlers, options=list(options.items()))


class _GrpcCall(Call):
    def __init__(self, method: Method, context: Any, reads: Semaphores) -> None:
        super().__init__(method, peer=context.peer(), caller=context.peer(), seconds_left=context.time_remaining())
        self._context, self._reads = context, reads

    def header(self, name: str) -> str:
        return next((value for key, value in self._context.invocation_metadata() if key == name), "")

    async def read(self) -> bytes | None:
        """A request's size is known only once it is in memory, so few are read at once. One that stalls makes way."""
        with ExitStack() as place:
            await (reads := self._reads[self.caller]).acquire()
            place.callback(reads.release)
            place.callback(asyncio.get_running_loop().call_later(_STALLED_SECONDS, place.close).cancel)
            data = await self._context.read()
        return None if data is grpc.aio.EOF else bytes(data)

    async def write(self, data: bytes) -> None:
        try:
            await self._context.write(data)
        except _STREAM_ERRORS:
            raise Refusal(grpc.StatusCode.CANCELLED, "the client has gone") from None


def _handler(gate: Gate, method: Method, reads: Semaphores) -> Any:
    """Declared to take a stream of bytes, or gRPC would read it before admission, and call bad bytes INTERNAL."""

    async def handle(_: object, context: Any) -> bytes | None:
        call = _GrpcCall(method, context, reads)
        try:
            with gate.recording(call):
                return await gate.answer(call)
        except Refusal as refusal:
            await context.abort(refusal.code, refusal.message, _trailers(refusal))
            return None

    if method.streams:
        return grpc.stream_stream_rpc_method_handler(handle)
    return grpc.stream_unary_rpc_method_handler(handle)


def _trailers(refusal: Refusal) -> tuple[tuple[str, bytes], ...]:
    if not refusal.faults:
        return ()
    status = status_pb2.Status(code=refusal.code.value[0], message=refusal.message)
    status.details.add().Pack(refusal.bad_request())
    return (("grpc-status-details-bin", status.SerializeToString()),)
