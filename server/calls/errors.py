"""Calls that are refused, and how the client is told."""

from collections.abc import Iterable
from urllib.parse import quote

import grpc
from google.rpc import error_details_pb2, status_pb2  # type: ignore[import-untyped]

from nippon.engine import Fault

# Clients drop a status with more than 8 KiB of trailers, and report something else in its place.
_MESSAGE_BYTES = 1200
_VIOLATION_BYTES = 3400
_REASON_BYTES = 1000


class Refusal(Exception):
    def __init__(self, code: grpc.StatusCode, message: str, faults: Iterable[Fault] = ()) -> None:
        self.code = code
        self.message = _clipped(message, _MESSAGE_BYTES)
        self.faults = tuple(faults)
        super().__init__(self.message)

    @staticmethod
    def of_faults(faults: Iterable[Fault], code: grpc.StatusCode = grpc.StatusCode.INVALID_ARGUMENT) -> "Refusal":
        faults = tuple(faults)
        return Refusal(code, "\n".join(map(str, faults)), faults)

    def trailers(self) -> tuple[tuple[str, bytes], ...]:
        """A `google.rpc.Status` with a `BadRequest`, which has as many of the faults as fit."""
        if not self.faults:
            return ()
        request = error_details_pb2.BadRequest()
        for fault in self.faults:
            path, reason = _clipped(fault.path, _REASON_BYTES), _clipped(fault.reason, _REASON_BYTES)
            request.field_violations.add(field=path, description=reason)
            if request.ByteSize() > _VIOLATION_BYTES:
                del request.field_violations[-1]
                break
        status = status_pb2.Status(code=self.code.value[0], message=self.message)
        status.details.add().Pack(request)
        return (("grpc-status-details-bin", status.SerializeToString()),)


def shutting_down() -> Refusal:
    return Refusal(grpc.StatusCode.UNAVAILABLE, "the server is shutting down")


def _clipped(text: str, limit: int) -> str:
    """The text cut to so many bytes as gRPC sends it, with a % and two digits for each unusual byte."""
    kept = text[:limit].encode(errors="replace").decode()
    while (excess := len(quote(kept, safe=" ,.:;'[]")) - limit) > 0:
        kept = kept[: -max(1, excess // 12)]
    return kept if len(kept) == len(text) else f"{kept}..."
