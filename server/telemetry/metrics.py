"""Prometheus metrics, on a registry for each server. No label takes its value from a client."""

import platform
from collections.abc import Callable, Iterable
from functools import partial

import grpc
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector

from nippon.v1 import advisor_pb2 as pb

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2.5, 5, 10, 30, 60)
_RATIOS = (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 1)
STOP_REASONS = {number: name.removeprefix("STOP_REASON_").lower() for name, number in pb.StopReason.items() if number}


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._build = Info("nippon_build", "The running version.", registry=registry)
        self._calls = Counter("nippon_calls", "Finished calls.", ["method", "code"], registry=registry)
        seconds, ratios = (partial(Histogram, buckets=buckets, registry=registry) for buckets in (_SECONDS, _RATIOS))
        self._latency = seconds("nippon_call_duration_seconds", "From a call's arrival to its end.", ["method"])
        self._series: dict[tuple[str, grpc.StatusCode], tuple[Counter, Histogram]] = {}
        self._queue_wait = seconds("nippon_queue_wait_seconds", "How long searches waited for a worker.")
        self._iterations = Counter("nippon_search_iterations", "Iterations of finished searches.", registry=registry)
        self._tree_fill = ratios("nippon_search_tree_fill_ratio", "The share of its memory that a search used.")
        searches = Counter("nippon_searches", "Finished searches.", ["stop_reason"], registry=registry)
        self._searches = {number: searches.labels(name) for number, name in STOP_REASONS.items()}
        self._verdicts = Counter("nippon_reviewed_turns", "Turns that Review has judged.", registry=registry)
        self._evaluations = Counter("nippon_evaluations", "Positions that Evaluate has judged.", registry=registry)

    def gauge(self, name: str, meaning: str, value: Callable[[], int]) -> None:
        Gauge(name, meaning, registry=self.registry).set_function(value)

    def describe_build(self, info: pb.GetInfoResponse) -> None:
        python = platform.python_version()
        self._build.info({"version": info.version, "network": info.network_fingerprint, "python": python})

    def expect(self, method: str, codes: Iterable[grpc.StatusCode]) -> None:
        """Start a method's series at zero, so that a rate includes its first call and its first error."""
        for code in codes:
            self._series[method, code] = self._calls.labels(method, code.name), self._latency.labels(method)

    def count_call(self, method: str, code: grpc.StatusCode, seconds: float) -> None:
        calls, latency = self._series[method, code]
        calls.inc()
        latency.observe(seconds)

    def count_search(self, stats: pb.SearchStats) -> None:
        self._searches[stats.stop_reason].inc()
        self._iterations.inc(stats.iterations)
        self._queue_wait.observe(stats.queue_ms / 1000)
        self._tree_fill.observe(stats.tree_fill)

    def count_verdict(self, iterations: int, waited: float) -> None:
        self._verdicts.inc()
        self._iterations.inc(iterations)
        self._queue_wait.observe(waited)

    def count_evaluation(self, iterations: int, waited: float) -> None:
        self._evaluations.inc()
        self._iterations.inc(iterations)
        self._queue_wait.observe(waited)
