"""A server, from its start to its graceful end."""

import asyncio
from contextlib import suppress
from wsgiref.simple_server import WSGIServer

import grpc

from nippon.common.text import counted, listed
from nippon.server.calls import ports
from nippon.server.calls.handling import Gate
from nippon.server.calls.pool import SearchPool
from nippon.server.calls.reader import Reader
from nippon.server.services import health
from nippon.server.services.advisor import Advisor
from nippon.server.services.catalogue import Catalogue
from nippon.server.services.reflection import reflection_services
from nippon.server.services.rules import rules_handlers
from nippon.server.settings import Settings
from nippon.server.telemetry.logs import log
from nippon.server.telemetry.metrics import Metrics
from nippon.v1 import advisor_pb2, rules_pb2

_ADVISOR = advisor_pb2.DESCRIPTOR.services_by_name["AdvisorService"]
_RULES = rules_pb2.DESCRIPTOR.services_by_name["RulesService"]
_DRAIN_SECONDS = 5
_FAREWELL_SECONDS = 1
_OPTIONS = (
    ("grpc.so_reuseport", 0),  # or a second server would silently share the port
    ("grpc.keepalive_time_ms", 20_000),  # finds clients that vanished without closing their connection
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
)


class Server:
    """Make it, start it and stop it within one event loop."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        catalogue = Catalogue(settings.components)
        workers, queue = settings.pool_size()
        self._pool = SearchPool(
            workers=workers,
            queue=queue,
            threads=settings.threads,
            memory_mib=settings.memory_mib,
            max_time_ms=settings.max_time_ms,
        )
        metrics = Metrics(self._pool)
        self.registry = metrics.registry
        self._gate = Gate(settings.token, metrics)
        self._readers = Reader(catalogue), Reader(catalogue)  # apart, so that rules calls never wait for a search's
        advisor = Advisor(settings, self._pool, self._readers[0], metrics)
        metrics.describe_build(advisor.info)
        self._health = health.Health([_ADVISOR.full_name, _RULES.full_name])
        self._grpc = grpc.aio.server(
            handlers=[
                self._gate.service(_ADVISOR, advisor.handlers()),
                self._gate.service(_RULES, rules_handlers(self._readers[1])),
                *reflection_services([_ADVISOR.full_name, _RULES.full_name, health.SERVICE_NAME], self._gate),
            ],
            options=_OPTIONS,
        )
        self._health.add_to(self._grpc)
        self._http: WSGIServer | None = None
        self.address = ""  # HOST:PORT, once it has started
        self.metrics_address: str | None = None

    async def start(self) -> None:
        """Raises `NipponError` if a port is taken, or a certificate is faulty."""
        settings = self._settings
        self.address = ports.address(settings.host, ports.open_grpc_port(self._grpc, settings))
        await self._grpc.start()
        if settings.metrics_port is not None:
            try:
                self._http = ports.open_metrics_port(self.registry, settings.host, settings.metrics_port)
            except BaseException:
                await self._grpc.stop(None)
                raise
            self.metrics_address = ports.address(settings.host, self._http.server_port)
            log.info("metrics at http://%s/metrics", self.metrics_address)
        if warning := settings.exposure():
            log.warning("%s", warning)
        features = [counted(self._pool.workers, "worker"), f"a queue of {self._pool.queue}"]
        features += ["mutual TLS" if settings.tls_client_ca else "TLS"] * bool(settings.tls_cert)
        features += ["a token"] * bool(settings.token)
        log.info("listening on %s with %s", self.address, listed(features, "and"))

    async def stop(self) -> None:
        """Tell health watchers, let running searches answer with what they have, and close the ports."""
        log.info("shutting down")
        self._health.stop_serving()
        self._pool.stop_searches()
        await asyncio.sleep(self._settings.shutdown_delay_ms / 1000)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._gate.drained(), _DRAIN_SECONDS)
        self._health.end_watches()
        await self._grpc.stop(_FAREWELL_SECONDS)
        for reader in self._readers:
            reader.close()
        await asyncio.to_thread(self._pool.join)
        if self._http:
            await asyncio.to_thread(self._http.shutdown)
            self._http.server_close()
