"""Checks counted by day, and what became of the authors who were blocked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import date, datetime, time, timedelta
from typing import Self

from django.core.cache import cache
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from contributions.models import Check, Mode
from contributions.models.moderation import PATIENCE, DayTotals
from contributions.services import background
from gate.verdict import Outcome

TASK = "publish_gate.count_days"

# This many checks are counted faster than a page loads. More are counted in the background.
COUNTED_AT_ONCE = 5000
RECOUNT_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Totals:
    """The sum of some days' totals, from `start`."""

    start: date
    attempts: int
    blocked: int
    shadowed: int
    authors_blocked: int
    edited: int
    unchanged: int
    gave_up: int

    @classmethod
    def of(cls, start: date, days: Iterable[DayTotals]) -> Self:
        rows = list(days)
        return cls(start, *(sum(getattr(row, name) for row in rows) for name in COUNTS))

    @property
    def passed(self) -> int:
        return self.attempts - self.blocked - self.shadowed

    @property
    def undecided(self) -> int:
        """Blocked authors who still have time to come back."""
        return self.authors_blocked - self.edited - self.unchanged - self.gave_up


COUNTS = [field.name for field in fields(Totals)][1:]


def refresh(kind: str) -> bool:
    """Bring a kind's totals up to date. False if that goes on in the background."""
    if _unsettled(kind)[: COUNTED_AT_ONCE + 1].count() <= COUNTED_AT_ONCE:
        count_days(kind)
        return True
    if cache.add(f"{TASK}:{kind.encode().hex()}", True, RECOUNT_SECONDS):
        background.start(TASK, count_days, kind)
    return False


def count_days(kind: str) -> None:
    """Count again every day whose figures could have changed since the last count."""
    now = timezone.now()
    day = TruncDate("created_at", tzinfo=timezone.get_default_timezone())
    checks = _unsettled(kind).annotate(day=day).values("day")
    scored_block = Q(scored_outcome=Outcome.BLOCK)
    blocked = scored_block & Q(policy_version__mode=Mode.ENFORCE)
    same_item = Check.objects.filter(item=OuterRef("item"))
    when = OuterRef("created_at")
    earlier = same_item.filter(blocked, created_at__lt=when, created_at__gte=when - PATIENCE)
    published = same_item.filter(published_at__gte=when, published_at__lte=when + PATIENCE)
    edited = Exists(published.exclude(text_digest=OuterRef("text_digest")))

    counts: dict[date, dict[str, object]] = defaultdict(lambda: dict.fromkeys(COUNTS, 0))
    for row in checks.annotate(
        attempts=Count("*"),
        blocked=Count("kind", filter=blocked),
        shadowed=Count("kind", filter=scored_block & ~blocked),
    ):
        counts[row["day"]] |= {name: row[name] for name in ("attempts", "blocked", "shadowed")}
    for first_blocks in checks.filter(blocked, ~Exists(earlier)).annotate(
        authors_blocked=Count("*"),
        edited=Count("kind", filter=Q(edited)),
        unchanged=Count("kind", filter=Q(Exists(published), ~edited)),
        gave_up=Count("kind", filter=Q(~Exists(published), created_at__lt=now - PATIENCE)),
    ):
        counts[first_blocks["day"]] |= {n: v for n, v in first_blocks.items() if n in COUNTS}
    DayTotals.objects.bulk_create(
        [DayTotals(kind=kind, day=day, counted_at=now, **row) for day, row in counts.items()],
        update_conflicts=True,
        unique_fields=["kind", "day"],
        update_fields=["counted_at", *COUNTS],
    )


def by_period(days: Iterable[DayTotals], first: date, last: date, length: int) -> list[Totals]:
    """Totals for each run of `length` days, empty ones included."""
    periods: list[list[DayTotals]] = [[] for _ in range((last - first).days // length + 1)]
    for row in days:
        periods[(row.day - first).days // length].append(row)
    return [Totals.of(first + timedelta(n * length), rows) for n, rows in enumerate(periods)]


def _unsettled(kind: str) -> QuerySet[Check]:
    checks = Check.objects.filter(kind=kind)
    counted_at = DayTotals.objects.filter(kind=kind).aggregate(at=Max("counted_at"))["at"]
    if counted_at is None:
        return checks
    zone = timezone.get_default_timezone()
    day = timezone.localdate(counted_at - PATIENCE, zone)
    return checks.filter(created_at__gte=datetime.combine(day, time.min, zone))
