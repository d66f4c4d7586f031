"""What an operator decides."""

import ipaddress
from dataclasses import dataclass, field
from pathlib import Path

from nippon.common.cores import usable_cores
from nippon.engine import Components, NipponError
from nippon.search import Network

_QUEUE_PER_WORKER = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 50051  # 0 for any free one
    metrics_port: int | None = None
    workers: int | None = None  # None for as many as the cores can run
    queue: int | None = None
    threads: int = 1  # of each worker
    memory_mib: int = 256  # of each worker
    max_time_ms: int = 60_000
    shutdown_delay_ms: int = 250
    components: tuple[Components, ...] = ()  # beside the shipped set; the first is the default
    network: Network | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_client_ca: Path | None = None
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if (self.tls_cert is None) != (self.tls_key is None):
            raise NipponError("TLS needs both --tls-cert and --tls-key")
        if self.tls_client_ca and not self.tls_cert:
            raise NipponError("--tls-client-ca needs --tls-cert and --tls-key")
        least = {"workers": 1, "queue": 0, "threads": 1, "memory_mib": 1, "max_time_ms": 1, "shutdown_delay_ms": 0}
        for name, low in least.items():
            if (value := getattr(self, name)) is not None and value < low:
                raise NipponError(f"{name} must be at least {low}, not {value}")

    def pool_size(self) -> tuple[int, int]:
        """The workers, and the searches that may wait for one."""
        workers = self.workers or max(1, usable_cores() // self.threads)
        return workers, _QUEUE_PER_WORKER * workers if self.queue is None else self.queue

    def exposure(self) -> str | None:
        """A warning, if the server is open to the network with too little protection."""
        if self.tls_cert or _is_loopback(self.host):
            return None
        if self.token:
            return f"{self.host} is beyond loopback and there is no TLS: the token crosses the network unencrypted"
        return f"{self.host} is beyond loopback and there is no TLS or token: whoever can reach the port can use it"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
