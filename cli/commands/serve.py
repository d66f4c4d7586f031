"""`nippon serve`."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from nippon.cli.options import load_network
from nippon.common.errors import NipponError
from nippon.common.text import quoted, read_file, whole_number

_MAX_PORT = 65535
_DEFAULT_PORTS = {"port": 50051, "http-port": None, "metrics-port": None}


def _variable(name: str) -> str:
    return f"NIPPON_{name.upper().replace('-', '_')}"


def _option(name: str, metavar: str | None, help: str, **limits: Any) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, envvar=_variable(name), help=help, **limits)


def _service_link(name: str) -> str | None:
    """Kubernetes gives every pod a variable like NIPPON_PORT=tcp://10.0.0.1:50051 for each service of its namespace."""
    value = os.environ.get(_variable(name), "")
    return value if value.startswith(("tcp://", "udp://", "sctp://")) else None


def _warn_of_service_links(_: object) -> None:
    from nippon.server.telemetry.logs import log

    for name in _DEFAULT_PORTS:
        if link := _service_link(name):
            log.warning("ignoring %s=%s, which is the address of a Kubernetes service", _variable(name), link)


def _port_option(name: str, help: str) -> Any:
    def port(typed: object) -> int | None:
        if typed == _service_link(name):
            return _DEFAULT_PORTS[name]
        if (number := whole_number(str(typed).strip())) is None or not 0 <= number <= _MAX_PORT:
            raise typer.BadParameter(f"expected a port from 0 to {_MAX_PORT}, not {quoted(typed)}")
        return number

    return _option(name, "P", help, parser=port)


def _refuse_empty(**files: Path | None) -> None:
    """An empty variable counts as unset, and a secret that failed to arrive must not open the server."""
    for name, path in files.items():
        if path is None and os.environ.get(_variable(name)) == "":
            raise NipponError(f"{_variable(name)} is empty; give it a file's path, or unset it")


def _listed(values: list[str] | None) -> tuple[str, ...]:
    return tuple(word for value in values or () for word in value.replace(",", " ").split())


def serve(
    host: Annotated[str, _option("host", "HOST", "The address to listen on; 0.0.0.0 for all.")] = "127.0.0.1",
    port: Annotated[int, _port_option("port", "The gRPC port; 0 for any free one.")] = 50051,
    http_port: Annotated[int | None, _port_option("http-port", "Serve every call by HTTP and JSON too.")] = None,
    cors_origin: Annotated[
        list[str] | None, _option("cors-origin", "ORIGIN", "A web page's origin that may call; may be repeated.")
    ] = None,
    allowed_host: Annotated[
        list[str] | None, _option("allowed-host", "NAME", "A name that the HTTP port goes by; may be repeated.")
    ] = None,
    metrics_port: Annotated[int | None, _port_option("metrics-port", "Serve Prometheus metrics on this port.")] = None,
    workers: Annotated[
        int | None, _option("workers", "N", "Searches at once; by default, as the cores allow.", min=1, max=1024)
    ] = None,
    queue: Annotated[
        int | None, _option("queue", "Q", "Searches that may wait; by default, 8 for each worker.", min=0, max=10**6)
    ] = None,
    threads: Annotated[int, _option("threads", "T", "Threads for each search.", min=1)] = 1,
    memory: Annotated[
        int | None, _option("memory", "MIB", "For each worker's tree; by default 256, if that fits.", min=1, max=2**16)
    ] = None,
    max_time: Annotated[int, _option("max-time", "MS", "The longest search.", min=1, max=2**31 - 1)] = 60_000,
    components: Annotated[
        list[Path] | None, _option("components", "FILE", "A set to load; may be repeated. The first is the default.")
    ] = None,
    network: Annotated[Path | None, _option("network", "FILE", "A network file, instead of the shipped one.")] = None,
    tls_cert: Annotated[Path | None, _option("tls-cert", "FILE", "The server's certificate chain, in PEM.")] = None,
    tls_key: Annotated[Path | None, _option("tls-key", "FILE", "The server's private key, in PEM.")] = None,
    tls_client_ca: Annotated[
        Path | None, _option("tls-client-ca", "FILE", "Admit only clients with a certificate from this authority.")
    ] = None,
    token_file: Annotated[
        Path | None, _option("token-file", "FILE", "Require this bearer token. Or put the token in NIPPON_TOKEN.")
    ] = None,
    shutdown_delay: Annotated[
        int, _option("shutdown-delay", "MS", "How long to report NOT_SERVING before the port closes.", min=0, max=10**6)
    ] = 250,
    max_connection_age: Annotated[
        int, _option("max-connection-age", "MS", "When gRPC clients look for new replicas.", min=1, max=2**31 - 1)
    ] = 120_000,
    log_format: Annotated[Literal["text", "json"], _option("log-format", None, "The form of log lines.")] = "text",
    log_level: Annotated[
        Literal["info", "warning", "error"], _option("log-level", None, "Above info, calls are not logged.")
    ] = "info",
) -> None:
    """Run the service, by gRPC and HTTP, until SIGTERM or Ctrl-C.

    \b
    Examples:
      nippon serve
      nippon serve --http-port 8080 --cors-origin http://localhost:5173
      nippon serve --port 50051 --metrics-port 9090 --workers 4 --queue 32
      nippon serve --host 0.0.0.0 --tls-cert cert.pem --tls-key key.pem
    """
    if log_format == "json":  # gRPC's own notes, as on a failed handshake, are plain text; it reads this on import
        os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from nippon.api import read_token
    from nippon.engine.components import Components, names_shipped_set
    from nippon.server import Settings, hosting

    _refuse_empty(token_file=token_file, tls_cert=tls_cert, tls_key=tls_key, tls_client_ca=tls_client_ca)
    if_given: dict[str, Any] = {"memory_mib": memory} if memory else {}
    sets = [
        Components.shipped(str(path)) if names_shipped_set(path) else Components(read_file(path), str(path))
        for path in components or ()
    ]
    settings = Settings(
        host=host,
        port=port,
        http_port=http_port,
        cors_origins=_listed(cors_origin),
        allowed_hosts=_listed(allowed_host),
        metrics_port=metrics_port,
        workers=workers,
        queue=queue,
        threads=threads,
        max_time_ms=max_time,
        shutdown_delay_ms=shutdown_delay,
        max_connection_age_ms=max_connection_age,
        components=tuple(sets),
        network=load_network(network),
        tls_cert=tls_cert,
        tls_key=tls_key,
        tls_client_ca=tls_client_ca,
        token=read_token(token_file) if token_file else os.environ.get("NIPPON_TOKEN"),
        **if_given,
    )
    hosting.serve(settings, log_json=log_format == "json", log_level=log_level, on_start=_warn_of_service_links)
