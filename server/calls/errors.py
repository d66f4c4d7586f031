"""Calls that are refused, and how the client is told."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

import grpc
from google.rpc import error_details_pb2  # type: ignore[import-untyped]

from nippon.engine import Fault

# Clients drop a status with more than 8 KiB of trailers, and report something else in its place.
_MESSAGE_BYTES = 1200
_VIOLATION_BYTES = 3400
_REASON_BYTES = 1000

HTTP_STATUSES = {  # every code that a call can end with
    grpc.StatusCode.OK: 200,
    grpc.StatusCode.INVALID_ARGUMENT: 400,
    grpc.StatusCode.UNAUTHENTICATED: 401,
    grpc.StatusCode.PERMISSION_DENIED: 403,
    grpc.StatusCode.NOT_FOUND: 404,
    grpc.StatusCode.RESOURCE_EXHAUSTED: 429,
    grpc.StatusCode.CANCELLED: 499,
    grpc.StatusCode.INTERNAL: 500,
    grpc.StatusCode.UNIMPLEMENTED: 501,
    grpc.StatusCode.UNAVAILABLE: 503,
    grpc.StatusCode.DEADLINE_EXCEEDED: 504,
}


class Refusal(Exception):
    def __init__(self, code: grpc.StatusCode, message: str, faults: Iterable[Fault] = (), *, status: int = 0) -> None:
        self.code = code
        self.status = status or HTTP_STATUSES[code]  # a request that is no Connect call gets a plain HTTP one
        self.message = _clipped(message, _MESSAGE_BYTES)
        self.faults = tuple(faults)
        super().__init__(self.message)

    @staticmethod
    def of_faults(faults: Iterable[Fault], code: grpc.StatusCode = grpc.StatusCode.INVALID_ARGUMENT) -> "Refusal":
        faults = tuple(faults)
        return Refusal(code, "\n".join(map(str, faults)), faults)

    @staticmethod
    def too_late() -> "Refusal":
        return Refusal(grpc.StatusCode.DEADLINE_EXCEEDED, "the deadline has passed")

    def bad_request(self) -> Any:
        """A `google.rpc.BadRequest` with as many of the faults as fit."""
        request = error_details_pb2.BadRequest()
        for fault in self.faults:
            path, reason = _clipped(fault.path, _REASON_BYTES), _clipped(fault.reason, _REASON_BYTES)
            request.field_violations.add(field=path, description=reason)
            if request.ByteSize() > _VIOLATION_BYTES:
                del request.field_violations[-1]
                break
        return request


def shutting_down() -> Refusal:
    return Refusal(grpc.StatusCode.UNAVAILABLE, "the server is shutting down")


def _clipped(text: str, limit: int) -> str:
    """The text cut to so many bytes as gRPC sends it, with a % and two digits for each unusual byte."""
    kept = text[:limit].encode(errors="replace").decode()
    while (excess := len(quote(kept, safe=" ,.:;'[]")) - limit) > 0:
        kept = kept[: -max(1, excess // 12)]
    return kept if len(kept) == len(text) else f"{kept}..."
