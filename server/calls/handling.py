"""What every call goes through: the token, decoding, errors, the log and the metrics."""

import asyncio
import hashlib
import hmac
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import grpc
from google.protobuf import message_factory
from google.protobuf.message import DecodeError, Message

from nippon.api.secrets import check_token
from nippon.engine import Fault, NipponError
from nippon.engine.errors import FaultsError
from nippon.server.calls.errors import Refusal
from nippon.server.telemetry.logs import log, log_call
from nippon.server.telemetry.metrics import Metrics

# The time kept back from a deadline, to make the answer and for it to travel. gRPC may overstate a deadline by 3%.
_RESERVE_SECONDS = 0.03
_RESERVE_SHARE = 0.05
_DEADLINE_SLACK = 0.01


class Call:
    """A call, as its handler sees it."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self.notes: dict[str, object] = {}  # for its line in the log
        self.started = time.monotonic()
        self.finish_by: float | None = None  # when the search must end for the answer to arrive in time
        if (left := context.time_remaining()) is not None:
            self.finish_by = self.started + left - min(left / 2, _RESERVE_SECONDS + _RESERVE_SHARE * left)

    async def send(self, message: Message) -> None:
        try:
            await self._context.write(message.SerializeToString())
        except (grpc.aio.InternalError, grpc.aio.UsageError, asyncio.InvalidStateError):
            raise Refusal(grpc.StatusCode.CANCELLED, "the client has gone") from None


Handler = Callable[[Any, Call], Awaitable[Message | None]]
"""Takes a request, and returns the response or sends a stream of them."""


class Gate:
    def __init__(self, token: str | None, metrics: Metrics) -> None:
        self._token_hash = None if token is None else _hash(check_token(token))
        self._metrics = metrics
        self._open_calls = 0
        self._no_calls = asyncio.Event()
        self._no_calls.set()

    def service(self, descriptor: Any, handlers: Mapping[str, Handler]) -> Any:
        """gRPC's handler for a service. Requests reach it undecoded, or gRPC would call bad bytes an INTERNAL error."""
        methods = {method.name: self._method(method, handlers[method.name]) for method in descriptor.methods}
        return grpc.method_handlers_generic_handler(descriptor.full_name, methods)

    async def drained(self) -> None:
        await self._no_calls.wait()

    async def guard(self, method: str, context: Any, body: Callable[[Call], Awaitable[bytes | None]]) -> bytes | None:
        call, code = Call(context), grpc.StatusCode.OK
        try:
            self._authenticate(context)
            return await body(call)
        except asyncio.CancelledError:
            expired = call.finish_by is not None and context.time_remaining() < _DEADLINE_SLACK
            code = grpc.StatusCode.DEADLINE_EXCEEDED if expired else grpc.StatusCode.CANCELLED
            raise
        except Exception as error:
            refusal = _refusal(error, method)
            code, call.notes["error"] = refusal.code, refusal.message
        finally:
            seconds = time.monotonic() - call.started
            self._metrics.count_call(method, code, seconds)
            log_call(method, code, seconds, context.peer(), call.notes)
        await context.abort(refusal.code, refusal.message, refusal.trailers())
        return None

    def _method(self, method: Any, handler: Handler) -> Any:
        request_type = message_factory.GetMessageClass(method.input_type)
        self._metrics.expect(method.name)

        async def handle(data: bytes | None, context: Any) -> bytes | None:
            async def body(call: Call) -> bytes | None:
                response = await handler(decode_request(request_type, data), call)
                return None if response is None else response.SerializeToString()

            self._open_calls += 1
            self._no_calls.clear()
            try:
                return await self.guard(method.name, context, body)
            finally:
                self._open_calls -= 1
                if not self._open_calls:
                    self._no_calls.set()

        if method.server_streaming:
            return grpc.unary_stream_rpc_method_handler(handle)
        return grpc.unary_unary_rpc_method_handler(handle)

    def _authenticate(self, context: Any) -> None:
        if self._token_hash is None:
            return
        header = next((value for key, value in context.invocation_metadata() if key == "authorization"), "")
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal(grpc.StatusCode.UNAUTHENTICATED, "this server needs the header 'authorization: Bearer TOKEN'")
        if not hmac.compare_digest(_hash(token.strip()), self._token_hash):
            raise Refusal(grpc.StatusCode.UNAUTHENTICATED, "the token is wrong")


def _hash(token: str) -> bytes:
    """Hashes are compared, so that the time taken does not even tell the token's length."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


def decode_request(request_type: type[Message], data: bytes | None) -> Message:
    try:
        return request_type.FromString(data or b"")
    except DecodeError:
        raise NipponError(f"the request is not a valid {request_type.DESCRIPTOR.full_name}") from None


def _refusal(error: Exception, method: str) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, NipponError):
        return Refusal.of_faults(error.faults if isinstance(error, FaultsError) else [Fault("", str(error))])
    log.error("%s failed", method, exc_info=error)
    return Refusal(grpc.StatusCode.INTERNAL, "the server failed; its log has the details")
