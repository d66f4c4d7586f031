"""What every call goes through: the token, admission, errors, the log and the metrics."""

import asyncio
import hashlib
import hmac
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import grpc
from google.protobuf import message_factory

from nippon.api.secrets import check_token
from nippon.common.errors import faults_of
from nippon.engine import NipponError
from nippon.server.calls.admission import Lane
from nippon.server.calls.call import MAX_REQUEST_BYTES, Call, Handler, Method, patience
from nippon.server.calls.errors import Refusal
from nippon.server.telemetry.logs import log, log_call
from nippon.server.telemetry.metrics import Metrics

_DEADLINE_SLACK = 0.01
_LOGGED_LETTERS = 100  # of a table's key


def methods_of(service: Any, handlers: Mapping[str, Handler], lane: Lane) -> list[Method]:
    """A service's descriptor says which calls it has. Every transport offers them all."""
    return [
        Method(
            service=service.full_name,
            name=method.name,
            request_type=message_factory.GetMessageClass(method.input_type),
            streams=method.server_streaming,
            handler=handlers[method.name],
            lane=lane,
        )
        for method in service.methods
    ]


class Gate:
    def __init__(self, token: str | None, metrics: Metrics) -> None:
        self._token_hash = None if token is None else _hash(check_token(token))
        self._metrics = metrics

    @contextmanager
    def recording(self, call: Call) -> Iterator[None]:
        """Log and count the call. Whatever goes wrong in the block leaves it as a `Refusal`, fit for the client."""
        code = grpc.StatusCode.OK
        try:
            yield
        except (Exception, asyncio.CancelledError) as error:
            refusal = _refusal(error, call)
            traceback.clear_frames(error.__traceback__)  # or they would keep the request until the next collection
            if refusal is None:
                expired = call.deadline is not None and call.deadline - time.perf_counter() < _DEADLINE_SLACK
                code = grpc.StatusCode.DEADLINE_EXCEEDED if expired else grpc.StatusCode.CANCELLED
                raise
            code, call.notes["error"] = refusal.code, refusal.message
            raise refusal from None
        finally:
            seconds = time.perf_counter() - call.started
            self._metrics.count_call(call.method.name, code, seconds)
            log_call(call.method.name, code, seconds, call.peer, call.notes)

    async def answer(self, call: Call) -> bytes | None:
        """The response, or nothing once a stream has been sent. No byte is read for a call without the token."""
        self.authenticate(call.header("authorization"))
        try:
            call.hold(0)
            async with patience("did not send its request"):
                request = await call.receive()
            if request is None:  # gRPC does not say which, and has told the client itself
                reason = f"no request came: it was withdrawn, or is over {MAX_REQUEST_BYTES >> 20} MiB"
                raise Refusal(grpc.StatusCode.CANCELLED, reason)
            if call.deadline is not None and time.perf_counter() >= call.deadline:  # a quick handler would never notice
                raise Refusal.too_late()
            if table := getattr(request, "table", ""):
                call.table, call.notes["table"] = table, table[:_LOGGED_LETTERS]
            response = await call.method.handler(request, call)
            return None if response is None else await call.encode(response)
        finally:
            call.room.release(call)

    def authenticate(self, authorization: str) -> None:
        """Refuse a call unless this header of it has the token."""
        if self._token_hash is None:
            return
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal(grpc.StatusCode.UNAUTHENTICATED, "this server needs the header 'authorization: Bearer TOKEN'")
        if not hmac.compare_digest(_hash(token.strip()), self._token_hash):
            raise Refusal(grpc.StatusCode.UNAUTHENTICATED, "the token is wrong")


def _hash(token: str) -> bytes:
    """Hashes are compared, so that the time taken does not even tell the token's length."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _refusal(error: BaseException, call: Call) -> Refusal | None:
    """What to tell the client, unless it has gone."""
    if isinstance(error, asyncio.CancelledError):
        return call.take_interruption()
    if isinstance(error, Refusal):
        return error
    if isinstance(error, NipponError):
        return Refusal.of_faults(faults_of(error))
    log.error("%s failed", call.method.name, exc_info=error)
    return Refusal(grpc.StatusCode.INTERNAL, "the server failed; its log has the details")
