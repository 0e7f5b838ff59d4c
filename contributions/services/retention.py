"""Deleting old checks that nothing depends on."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from contributions.models import Check, Status
from contributions.models.moderation import PATIENCE
from contributions.services import history, totals
from contributions.services.policies import kinds
from gate.errors import InputError
from gate.verdict import Outcome

DEFAULT_DAYS = 90
# A day is counted again until `PATIENCE` has passed, and its count looks as far back again.
MIN_DAYS = 2 * PATIENCE.days + 2
MAX_DAYS = 36_500
# Few enough that no publish waits long for SQLite's one writer.
BATCH = 500


def count_prunable(days: int = DEFAULT_DAYS) -> int:
    age = _age(days)
    return sum(_prunable(kind, age).count() for kind in kinds())


def prune(days: int = DEFAULT_DAYS) -> int:
    """Delete checks older than `days`, and say how many. The overview's figures keep them."""
    age, deleted = _age(days), 0
    for kind in kinds():
        totals.count_days(kind)
        left = prunable = _prunable(kind, age).order_by("created_at")
        while batch := list(left.values_list("pk", "created_at")[:BATCH]):
            ids, times = zip(*batch, strict=True)
            deleted += left.filter(pk__in=ids).only("pk").delete()[0]
            left = prunable.filter(created_at__gte=times[-1])
    return deleted


def _age(days: int) -> timedelta:
    if not MIN_DAYS <= days <= MAX_DAYS:
        raise InputError(
            f"The days must be from {MIN_DAYS} to {MAX_DAYS:,}: the overview needs recent checks."
        )
    return timedelta(days)


def _prunable(kind: str, age: timedelta) -> QuerySet[Check]:
    checks = Check.objects.filter(kind=kind)
    before = timezone.now() - age
    # The threshold's preview reads these. Without their blocks, any threshold would look harmless.
    scored = checks.filter(total_words__isnull=False).order_by("-created_at")
    previewed = scored.values_list("created_at", flat=True)
    if oldest := previewed[history.WINDOW - 1 :].first() or previewed.last():
        before = min(before, oldest)
    unused = checks.filter(published_at=None, sources=None, review=None)
    return (
        unused.filter(created_at__lt=before)
        .exclude(outcome=Outcome.REVIEW)
        .exclude(status=Status.PENDING)
    )
