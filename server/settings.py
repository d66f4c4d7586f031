"""What an operator decides."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nippon.api.addresses import is_loopback
from nippon.common.cores import memory_limit_mib, usable_cores
from nippon.common.text import quoted
from nippon.engine import Components, NipponError
from nippon.search import Network

ANY = "*"
BASE_MIB = 200  # the program, and all the requests that may wait
_QUEUE_PER_WORKER = 8
_WORKERS_PER_SPARE = 8
_SPARE_MIB = 16  # as much of its tree as a short search touches
_TREE_MIB = 256
_AS_FITS = -1
_HOST = r"(\[[0-9a-f:.]+\]|[a-z0-9_.-]+)(:[0-9]{1,5})?"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int | None = 50051  # 0 for any free one, None for no gRPC
    http_port: int | None = None
    metrics_port: int | None = None
    workers: int | None = None  # None for as many as the cores can run
    queue: int | None = None
    threads: int = 1  # of each worker
    memory_mib: int = _AS_FITS  # of each worker; left out, 256 or as much as the cgroup's limit allows
    max_time_ms: int = 60_000
    shutdown_delay_ms: int = 250
    max_connection_age_ms: int = 120_000
    components: tuple[Components, ...] = ()  # beside the shipped sets; the first is the default
    network: Network | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_client_ca: Path | None = None
    token: str | None = field(default=None, repr=False)
    cors_origins: tuple[str, ...] = ()  # of the web pages that may call the HTTP port
    allowed_hosts: tuple[str, ...] = ()  # the HTTP port's names, beside `host`, localhost and any address
    pages: Path | None = None  # a folder with an index.html, to serve on the HTTP port
    page_calls: Mapping[str, Callable[[bytes], bytes]] = field(default_factory=dict)  # for them: JSON to JSON, by path

    def __post_init__(self) -> None:
        if (self.tls_cert is None) != (self.tls_key is None):
            raise NipponError("TLS needs both --tls-cert and --tls-key")
        if self.tls_client_ca and not self.tls_cert:
            raise NipponError("--tls-client-ca needs --tls-cert and --tls-key")
        if self.port is None and self.http_port is None:
            raise NipponError("a server needs a port or an http_port")
        if self.http_port is None and (self.cors_origins or self.allowed_hosts or self.pages):
            raise NipponError("--cors-origin, --allowed-host and pages need --http-port")
        for origin in set(self.cors_origins) - {ANY}:
            if not re.fullmatch(f"[a-z][a-z0-9+.-]*://{_HOST}", origin_of(origin)):
                raise NipponError(f"--cors-origin: expected * or the like of https://example.com, not {quoted(origin)}")
        for host in set(self.allowed_hosts) - {ANY}:
            if not re.fullmatch(_HOST, host.lower()):
                raise NipponError(f"--allowed-host: expected * or the like of example.com, not {quoted(host)}")
        self._require_at_least(
            workers=1, queue=0, threads=1, max_time_ms=1, shutdown_delay_ms=0, max_connection_age_ms=1
        )
        if self.memory_mib == _AS_FITS:
            object.__setattr__(self, "memory_mib", self._memory_that_fits())
        self._require_at_least(memory_mib=1)

    def _require_at_least(self, **least: int) -> None:
        for name, low in least.items():
            if (value := getattr(self, name)) is not None and value < low:
                raise NipponError(f"{name} must be at least {low}, not {value}")

    def _memory_that_fits(self) -> int:
        if (limit := memory_limit_mib()) is None:
            return _TREE_MIB
        workers = self.pool_size()[0]
        spares = spares_beside(workers)
        free = limit - BASE_MIB
        fitting = max((free - spares * _SPARE_MIB) // workers, min(_SPARE_MIB, free // (workers + spares)))
        return min(_TREE_MIB, max(self.threads, fitting))

    def pool_size(self) -> tuple[int, int]:
        """The workers, and the searches that may wait for one."""
        workers = self.workers or max(1, usable_cores() // self.threads)
        return workers, _QUEUE_PER_WORKER * workers if self.queue is None else self.queue

    def exposure(self) -> str | None:
        """A warning, if the server is open to the network with too little protection."""
        if self.tls_cert or is_loopback(self.host):
            return None
        if self.token:
            return f"{self.host} is beyond loopback and there is no TLS: the token crosses the network unencrypted"
        return f"{self.host} is beyond loopback and there is no TLS or token: whoever can reach the port can use it"


def spares_beside(workers: int) -> int:
    """How many more searchers are kept for short searches."""
    return 2 + workers // _WORKERS_PER_SPARE


def origin_of(url: str) -> str:
    """An origin as a browser writes it."""
    url = url.lower().removesuffix("/")
    return url.removesuffix(":443" if url.startswith("https:") else ":80")
