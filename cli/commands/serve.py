"""`nippon serve`."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from nippon.cli.options import load_network

_MAX_PORT = 65535


def _option(name: str, metavar: str | None, help: str, **limits: Any) -> Any:
    variable = f"NIPPON_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", metavar=metavar, envvar=variable, help=help, **limits)


def serve(
    host: Annotated[str, _option("host", "HOST", "The address to listen on; 0.0.0.0 for all.")] = "127.0.0.1",
    port: Annotated[int, _option("port", "P", "The gRPC port; 0 for any free one.", min=0, max=_MAX_PORT)] = 50051,
    metrics_port: Annotated[
        int | None, _option("metrics-port", "M", "Serve Prometheus metrics on this port.", min=0, max=_MAX_PORT)
    ] = None,
    workers: Annotated[
        int | None, _option("workers", "N", "Searches at once; by default, as the cores allow.", min=1, max=1024)
    ] = None,
    queue: Annotated[
        int | None, _option("queue", "Q", "Searches that may wait; by default, 8 for each worker.", min=0, max=10**6)
    ] = None,
    threads: Annotated[int, _option("threads", "T", "Threads for each search.", min=1)] = 1,
    memory: Annotated[int, _option("memory", "MIB", "The most memory for each worker's tree.", min=1, max=2**16)] = 256,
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
    log_format: Annotated[Literal["text", "json"], _option("log-format", None, "The form of log lines.")] = "text",
    log_level: Annotated[
        Literal["info", "warning", "error"], _option("log-level", None, "Above info, calls are not logged.")
    ] = "info",
) -> None:
    """Run the gRPC service until SIGTERM or Ctrl-C.

    \b
    Examples:
      nippon serve
      nippon serve --port 50051 --metrics-port 9090 --workers 4 --queue 32
      nippon serve --host 0.0.0.0 --tls-cert cert.pem --tls-key key.pem
    """
    if log_format == "json":  # gRPC's own notes, as on a failed handshake, are plain text; it reads this on import
        os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from nippon import server
    from nippon.api import read_token
    from nippon.common.text import read_file
    from nippon.engine import Components

    settings = server.Settings(
        host=host,
        port=port,
        metrics_port=metrics_port,
        workers=workers,
        queue=queue,
        threads=threads,
        memory_mib=memory,
        max_time_ms=max_time,
        shutdown_delay_ms=shutdown_delay,
        components=tuple(Components(read_file(path), str(path)) for path in components or ()),
        network=load_network(network),
        tls_cert=tls_cert,
        tls_key=tls_key,
        tls_client_ca=tls_client_ca,
        token=read_token(token_file) if token_file else os.environ.get("NIPPON_TOKEN"),
    )
    server.serve(settings, log_json=log_format == "json", log_level=log_level)
