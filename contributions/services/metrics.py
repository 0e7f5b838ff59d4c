"""Prometheus metrics. They are read from the database, so any process reports for all of them."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

import numpy as np
from django.db.models import Count, Min, QuerySet
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from contributions.models import Check, Status
from contributions.services import reviews
from contributions.services.policies import kinds
from gate.verdict import Outcome

# Longer than any usual scrape interval, so that no check falls between two scrapes.
WINDOW = timedelta(minutes=5)
QUANTILES = (0.5, 0.95, 0.99)


class Metrics(Collector):
    def collect(self) -> Iterator[Gauge]:
        yield from _backlog("pending", "a decision", Check.objects.filter(status=Status.PENDING))
        yield from _backlog("review", "a moderator", reviews.waiting())
        yield from _recent()


def _backlog(name: str, whom: str, checks: QuerySet[Check]) -> Iterator[Gauge]:
    found, now = checks.aggregate(count=Count("*"), oldest=Min("created_at")), timezone.now()
    age = (now - (found["oldest"] or now)).total_seconds()
    yield Gauge(f"publish_gate_{name}_checks", f"Checks that wait for {whom}.", found["count"])
    yield Gauge(f"publish_gate_{name}_oldest_seconds", "The age of the oldest of them.", age)


def _recent() -> Iterator[Gauge]:
    known = kinds()
    recent = Check.objects.filter(kind__in=known, created_at__gte=timezone.now() - WINDOW)
    results, seconds, retried = Counter[tuple[str, str]](), [], 0
    for kind, status, scored, attempts, start, end in recent.values_list(
        "kind", "status", "scored_outcome", "attempts", "created_at", "decided_at"
    ):
        results[kind, scored or status] += 1
        retried += attempts > 1
        if scored and end:
            seconds.append((end - start).total_seconds())

    checks = Gauge(
        "publish_gate_recent_checks",
        "Checks of the last five minutes, by what the scorer said.",
        labels=["kind", "result"],
    )
    for kind in known:
        for result in (*Outcome, Status.FAILED):
            checks.add_metric([kind, result.value], results[kind, result])
    yield checks
    yield Gauge("publish_gate_recent_retried_checks", "Those scored more than once.", retried)
    waits = Gauge(
        "publish_gate_recent_verdict_seconds", "Their time to a verdict.", labels=["quantile"]
    )
    for quantile, wait in zip(QUANTILES, np.quantile(seconds or [np.nan], QUANTILES), strict=True):
        waits.add_metric([str(quantile)], wait)
    yield waits
