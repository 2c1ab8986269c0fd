"""Measures every request, and serves the server's metrics to Prometheus at `/metrics`."""

import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from flask import Flask, Request, Response, request
from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from ...engine.errors import StorageError
from ...hosting import counters
from ...hosting.service import Service
from ...hosting.webhooks.outbox import read_outbox
from .parsing import service, token
from .responses import uncached

STARTED = "ludocore.started"
"""The WSGI environ key of the `time.perf_counter()` at which the application got the request."""

_TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0)
_METHODS = frozenset(("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"))
_REQUESTS = "requests "


def install_metrics(app: Flask) -> None:
    """Add the route and the measuring. Call this before any other hook can refuse a request."""
    app.before_request(_start_timing)
    app.after_request(_count)
    app.add_url_rule("/metrics", "metrics", _metrics)


def method_and_route(request: Request) -> tuple[str, str]:
    """Describe a request in words from a fixed set, which contain nothing that a client wrote."""
    method, rule = request.method, request.url_rule
    return method if method in _METHODS else "other", rule.rule if rule else "unmatched"


def _start_timing() -> None:
    request.environ[STARTED] = time.perf_counter()


def _count(response: Response) -> Response:
    now = time.perf_counter()
    seconds = now - request.environ.get(STARTED, now)
    method, route = method_and_route(request)
    name = f"{_REQUESTS}{method} {response.status_code} {route}"
    service().counters.observe(name, bisect_left(_BUCKETS, seconds), seconds)
    return response


def _metrics() -> Response:
    service().require_key(token())
    registry = CollectorRegistry()
    registry.register(_ServerCollector(service()))
    return uncached(generate_latest(registry), 200, _TEXT_FORMAT)


class _ServerCollector(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        totals = self._service.counters.totals()

        def total(name: str) -> float:
            return totals.get(name, [0.0])[0]

        yield from _request_metrics(totals)
        yield CounterMetricFamily(
            "ludocore_entries_stored", "Entries that this server stored.", total(counters.ENTRIES)
        )
        yield CounterMetricFamily(
            "ludocore_timeouts", "Timeouts that this server stored.", total(counters.TIMEOUTS)
        )
        yield GaugeMetricFamily(
            "ludocore_open_streams", "Event streams that are open.", total(counters.OPEN_STREAMS)
        )
        deliveries = CounterMetricFamily(
            "ludocore_webhook_deliveries", "Attempts to deliver a message.", labels=["result"]
        )
        deliveries.add_metric(["delivered"], total(counters.DELIVERED))
        deliveries.add_metric(["failed"], total(counters.UNDELIVERED))
        yield deliveries
        with suppress(StorageError):  # The other metrics matter most when the store is down.
            backlog = len(read_outbox(self._service.application.store))
            yield GaugeMetricFamily(
                "ludocore_webhook_backlog", "Messages that wait for delivery.", backlog
            )


def _request_metrics(totals: dict[str, list[float]]) -> Iterator[Metric]:
    labels, bounds = ["method", "status", "route"], [*map(str, _BUCKETS), "+Inf"]
    requests = CounterMetricFamily(
        "ludocore_http_requests", "Requests that were answered.", labels=labels
    )
    durations = HistogramMetricFamily(
        "ludocore_http_request_duration_seconds", "The time to compute a response.", labels=labels
    )
    for name, (seconds, *counts) in sorted(totals.items()):
        if name.startswith(_REQUESTS):
            values = name.removeprefix(_REQUESTS).split(" ", 2)
            requests.add_metric(values, sum(counts))
            buckets = list(zip(bounds, accumulate(counts), strict=False))
            durations.add_metric(values, buckets, seconds)
    yield requests
    yield durations
