"""Prometheus metrics, on a registry for each server. No label takes its value from a client."""

import platform

import grpc
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector

from nippon.server.calls.errors import HTTP_STATUSES
from nippon.server.calls.pool import SearchPool
from nippon.v1 import advisor_pb2 as pb

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2.5, 5, 10, 30, 60)
_RATIOS = (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 1)
STOP_REASONS = {number: name.removeprefix("STOP_REASON_").lower() for name, number in pb.StopReason.items() if number}


class Metrics:
    def __init__(self, pool: SearchPool) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._build = Info("nippon_build", "The running version.", registry=registry)
        self._calls = Counter("nippon_calls", "Finished calls.", ["method", "code"], registry=registry)
        self._latency = Histogram(
            "nippon_call_duration_seconds",
            "From a call's arrival to its end.",
            ["method"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._queue_wait = Histogram(
            "nippon_queue_wait_seconds", "How long searches waited for a worker.", buckets=_SECONDS, registry=registry
        )
        self._iterations = Counter("nippon_search_iterations", "Iterations of finished searches.", registry=registry)
        self._tree_fill = Histogram(
            "nippon_search_tree_fill_ratio",
            "The share of its memory that a search used.",
            buckets=_RATIOS,
            registry=registry,
        )
        searches = Counter("nippon_searches", "Finished searches.", ["stop_reason"], registry=registry)
        self._searches = {number: searches.labels(name) for number, name in STOP_REASONS.items()}
        self._verdicts = Counter("nippon_reviewed_turns", "Turns that Review has judged.", registry=registry)
        Gauge("nippon_workers", "Searches that can run at once.", registry=registry).set(pool.workers)
        Gauge("nippon_busy_workers", "Searches that are running.", registry=registry).set_function(lambda: pool.busy)
        Gauge("nippon_queue_capacity", "Searches that can wait.", registry=registry).set(pool.queue)
        Gauge("nippon_queue_depth", "Searches that are waiting.", registry=registry).set_function(lambda: pool.waiting)

    def describe_build(self, info: pb.GetInfoResponse) -> None:
        python = platform.python_version()
        self._build.info({"version": info.version, "network": info.network_fingerprint, "python": python})

    def expect(self, method: str) -> None:
        """Start a method's series at zero, so that a rate includes its first call and its first error."""
        for code in HTTP_STATUSES:
            self._calls.labels(method, code.name)
        self._latency.labels(method)

    def count_call(self, method: str, code: grpc.StatusCode, seconds: float) -> None:
        self._calls.labels(method, code.name).inc()
        self._latency.labels(method).observe(seconds)

    def count_search(self, stats: pb.SearchStats) -> None:
        self._searches[stats.stop_reason].inc()
        self._iterations.inc(stats.iterations)
        self._queue_wait.observe(stats.queue_ms / 1000)
        self._tree_fill.observe(stats.tree_fill)

    def count_verdict(self, iterations: int, waited: float) -> None:
        self._verdicts.inc()
        self._iterations.inc(iterations)
        self._queue_wait.observe(waited)
