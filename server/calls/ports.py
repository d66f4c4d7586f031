"""Opening the gRPC port and the metrics port."""

import errno
import socket
from wsgiref.simple_server import WSGIServer

import grpc
from prometheus_client import CollectorRegistry, start_http_server

from nippon.api.secrets import read_certificates, read_key_pair
from nippon.common.text import printable
from nippon.engine import NipponError
from nippon.server.settings import Settings


def address(host: str, port: int) -> str:
    host = host.strip("[]")
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def open_grpc_port(server: grpc.aio.Server, settings: Settings) -> int:
    credentials, target = _credentials(settings), address(settings.host, settings.port)
    try:
        _probe(settings.host.strip("[]"), settings.port)
        return server.add_secure_port(target, credentials) if credentials else server.add_insecure_port(target)
    except (OSError, RuntimeError, UnicodeError) as error:
        raise _cannot_listen(target, error) from None


def open_metrics_port(registry: CollectorRegistry, host: str, port: int) -> WSGIServer:
    try:
        return start_http_server(port, host.strip("[]"), registry)[0]
    except OSError as error:
        raise _cannot_listen(f"{address(host, port)} for metrics", error) from None


def _credentials(settings: Settings) -> grpc.ServerCredentials | None:
    if settings.tls_key is None or settings.tls_cert is None:
        return None
    client_ca = read_certificates(settings.tls_client_ca) if settings.tls_client_ca else None
    pair = read_key_pair(settings.tls_key, settings.tls_cert)
    return grpc.ssl_server_credentials([pair], client_ca, require_client_auth=client_ca is not None)


def _probe(host: str, port: int) -> None:
    """gRPC does not say why it can't have a port, and is content with any one of a name's addresses."""
    failures = []
    addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    for family, *_, place in addresses:
        try:
            socket.create_server(place, family=family).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise
            failures.append(error)
    if len(failures) == len(addresses):
        raise failures[0]


def _cannot_listen(where: str, error: Exception) -> NipponError:
    reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
    return NipponError(f"cannot listen on {printable(where)}: {reason}")
