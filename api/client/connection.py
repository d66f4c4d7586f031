"""What the blocking and the asyncio client share: the channel's settings, and the meaning of a failed call."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2  # type: ignore[import-untyped]

from nippon.api.addresses import is_loopback
from nippon.api.client.calls import Call, Calls
from nippon.api.errors import ServiceError
from nippon.api.secrets import check_token, read_certificates, read_key_pair
from nippon.common.text import printable
from nippon.engine import Components, Fault, NipponError
from nippon.v1 import advisor_pb2_grpc, rules_pb2_grpc

DEFAULT_TARGET = "127.0.0.1:50051"
DEFAULT_TIMEOUT = 70.0  # a little over a server's default maximum for a search

# No call changes anything on a server, so any of them may be repeated. gRPC cancels those that arrive just as a
# server closes its port; a client's own cancelling is never retried.
SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "retryThrottling": {"maxTokens": 200, "tokenRatio": 0.5},
    "methodConfig": [
        {
            "name": [{"service": "nippon.v1.AdvisorService"}, {"service": "nippon.v1.RulesService"}],
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.15s",
                "maxBackoff": "2s",
                "backoffMultiplier": 2,
                "retryableStatusCodes": ["UNAVAILABLE", "RESOURCE_EXHAUSTED", "CANCELLED"],
            },
        }
    ],
}
_CHANNEL_OPTIONS = {
    "grpc.per_rpc_retry_buffer_size": 5 << 20,  # a larger request is never repeated, and a server takes 4 MiB
    "grpc.initial_reconnect_backoff_ms": 200,
    "grpc.max_reconnect_backoff_ms": 1000,  # well within a call's retries, so that they find a restarted server
    "grpc.dns_min_time_between_resolutions_ms": 1000,  # or for 30 s it would know only replicas that have gone
    "grpc.keepalive_time_ms": 10_000,  # with the next three: leave a frozen server after 15 s
    "grpc.keepalive_timeout_ms": 5000,
    "grpc.http2.ping_timeout_ms": 5000,
    "grpc.http2.max_pings_without_data": 0,
    "grpc.use_local_subchannel_pool": 1,  # a connection of its own, and so its own share of a server
}
_ABOUT_THE_REQUEST = (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.NOT_FOUND)


@dataclass(frozen=True, slots=True)
class Tls:
    """Paths of PEM files. `Tls()` trusts the authorities in `SSL_CERT_FILE`, or else the usual public ones."""

    ca: str | os.PathLike[str] | None = None  # the authority that signed the server's certificate
    cert: str | os.PathLike[str] | None = None  # with `key`: the client's own, for mutual TLS
    key: str | os.PathLike[str] | None = None

    def credentials(self) -> grpc.ChannelCredentials:
        if (self.cert is None) != (self.key is None):
            raise NipponError("mutual TLS needs both the client's certificate and its key")
        key, chain = read_key_pair(self.key, self.cert) if self.key and self.cert else (None, None)
        ca = self.ca or os.environ.get("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH") or os.environ.get("SSL_CERT_FILE")
        return grpc.ssl_channel_credentials(read_certificates(ca) if ca else None, key, chain)


class BaseClient:
    _grpc: Any  # the module that makes the channel

    def __init__(
        self,
        target: str = DEFAULT_TARGET,
        *,
        tls: Tls | None = None,
        token: str | None = None,
        components: Components | str | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
        retries: bool = True,
    ) -> None:
        self._target, self._timeout, self._calls = target, timeout, Calls(components)
        self._metadata = None if token is None else (("authorization", f"Bearer {check_token(token)}"),)
        options = list(channel_options(target, retries).items())
        if tls is None:
            self._channel = self._grpc.insecure_channel(target, options)
        else:
            self._channel = self._grpc.secure_channel(target, tls.credentials(), options)
        stubs = advisor_pb2_grpc.AdvisorServiceStub(self._channel), rules_pb2_grpc.RulesServiceStub(self._channel)
        self._methods = {f"{name}Request": method for stub in stubs for name, method in vars(stub).items()}

    @contextmanager
    def _start(self, call: Call[Any]) -> Iterator[Any]:
        """Yields what the stub returns. A failure, within the block too, becomes a `ServiceError`."""
        timeout = self._timeout if call.timeout is None and not call.open_ended else call.timeout
        try:
            yield self._methods[call.request.DESCRIPTOR.name](call.request, timeout=timeout, metadata=self._metadata)
        except grpc.RpcError as error:
            code, details = error.code(), "\n".join(map(printable, (error.details() or "").split("\n")))
            message = details if code in _ABOUT_THE_REQUEST else f"{printable(self._target)}: {code.name}: {details}"
            raise ServiceError(message, code, _faults(error)) from error


def channel_options(target: str, retries: bool) -> dict[str, Any]:
    return _CHANNEL_OPTIONS | {
        "grpc.service_config": json.dumps(SERVICE_CONFIG),
        "grpc.enable_retries": int(retries),
        "grpc.enable_http_proxy": int(_suits_a_proxy(target)),
    }


def _suits_a_proxy(target: str) -> bool:
    """gRPC would hand a proxy this machine's loopback, and a list of addresses as if it were one."""
    place = re.sub(r"^(dns|ipv4|ipv6):(//[^/]*/)?", "", target)
    return "," not in place and not is_loopback(place)


def _faults(error: Any) -> Iterator[Fault]:
    for key, value in error.trailing_metadata() or ():
        if key == "grpc-status-details-bin":
            for detail in status_pb2.Status.FromString(value).details:
                if detail.Unpack(request := error_details_pb2.BadRequest()):
                    yield from (Fault(fault.field, fault.description) for fault in request.field_violations)
