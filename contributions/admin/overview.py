"""The overview: does the gate help, or only drive people away?"""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta

from django.contrib import admin
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.dateformat import format as format_date

from contributions.admin import spreadsheet
from contributions.admin.bars import Bar, bar_chart
from contributions.admin.section import Section, chosen_kind
from contributions.models.moderation import PATIENCE, DayTotals
from contributions.services import totals
from contributions.services.totals import Totals

# Each period's name, its number of bars, and the days in a bar.
PERIODS = {"12 weeks": (12, 7), "30 days": (30, 1), "52 weeks": (52, 7)}
TICKS = 4


@admin.register(DayTotals)
class OverviewAdmin(Section):
    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.overview, "changelist"), self.route("csv", self.csv, "csv")]

    def overview(self, request: HttpRequest) -> HttpResponse:
        kind = chosen_kind(request)
        period = request.GET.get("period", "")
        period = period if period in PERIODS else next(iter(PERIODS))
        count, length = PERIODS[period]
        today = timezone.localdate(timezone=timezone.get_default_timezone())
        first = today - timedelta(count * length - 1)
        is_current = totals.refresh(kind)
        days = list(DayTotals.objects.filter(kind=kind, day__range=(first, today)))
        periods = totals.by_period(days, first, today, length)
        return self.page(
            request,
            "overview",
            "Overview",
            kind=kind,
            period=period,
            period_names=list(PERIODS),
            periods=periods,
            unit="day" if length == 1 else "week",
            whole=Totals.of(first, days),
            patience=PATIENCE.days,
            is_current=is_current,
            counted_at=max((day.counted_at for day in days), default=None),
            charts=_charts(periods),
        )

    def csv(self, request: HttpRequest) -> StreamingHttpResponse:
        kind = chosen_kind(request)
        totals.refresh(kind)
        columns = ["kind", "day", *totals.COUNTS, "counted_at"]
        days = DayTotals.objects.filter(kind=kind).order_by("day").values_list(*columns)
        return spreadsheet.download("overview.csv", columns, days)


def _charts(periods: Sequence[Totals]) -> dict[str, str]:
    def chart(label: str, unit: str, parts: Callable[[Totals], Mapping[str, float]]) -> str:
        bars = []
        for number, period in enumerate(periods):
            start, heights = format_date(period.start, "j M"), parts(period)
            tick = "" if number % -(-len(periods) // TICKS) else start
            bars.append(Bar(f"{start}: {sum(heights.values()):,.0f}{unit}", heights, tick))
        highest = max(bar.height for bar in bars)
        return bar_chart(label, bars, top_label=f"{highest:,.0f}{unit}")

    return {
        "attempts": chart(
            "Attempts over time",
            " attempts",
            lambda t: {"blocked": t.blocked, "shadowed": t.shadowed, "passed": t.passed},
        ),
        "rate": chart(
            "Block rate over time",
            "%",
            lambda t: {
                "blocked": 100 * t.blocked / (t.attempts or 1),
                "shadowed": 100 * t.shadowed / (t.attempts or 1),
            },
        ),
        "authors": chart(
            "What blocked authors did next, over time",
            " authors",
            lambda t: {
                "passed": t.edited,
                "newly-passed": t.unchanged,
                "newly-blocked": t.gave_up,
                "shadowed": t.undecided,
            },
        ),
    }
