from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

import gate
from contributions import services
from contributions.models import Check
from contributions.services import background, reviews, totals
from tests.support.moderation import ADMIN, KIND, attempt, table
from tests.support.texts import DRAFT, EDITED


def backdate(check, days, *, published=False):
    when = timezone.now() - timedelta(days=days)
    Check.objects.filter(pk=check.pk).update(
        created_at=when, published_at=when if published else None
    )
    return check


def whole(client):
    return client.get(f"{ADMIN}/daytotals/").context["whole"]


@pytest.fixture
def past(moderator):
    persistent = backdate(attempt("edits", DRAFT), 20).item
    backdate(services.check_publish(persistent, f"{DRAFT} Yes."), 19)
    backdate(services.check_publish(persistent, EDITED), 18, published=True)
    reviews.appeal(appealed := attempt("appeals", DRAFT))
    reviews.decide(appealed, approve=True)
    backdate(appealed, 15, published=True)
    backdate(attempt("leaves", DRAFT), 10)
    backdate(attempt("may return", DRAFT), 2)
    services.save_policy(KIND, gate.Policy(), mode="shadow")
    attempt("shadowed", DRAFT)


def test_the_overview_counts_what_blocked_authors_did_next(moderator, past):
    counted = whole(moderator)
    assert (counted.attempts, counted.blocked, counted.shadowed) == (7, 5, 1)
    assert counted.authors_blocked == 4
    assert (counted.edited, counted.unchanged, counted.gave_up, counted.undecided) == (1, 1, 1, 1)
    assert whole(moderator) == counted


def test_an_author_gives_up_once_a_week_has_passed(moderator, past, monkeypatch):
    whole(moderator)
    later = timezone.now() + timedelta(days=6)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert (whole(moderator).gave_up, whole(moderator).undecided) == (2, 0)


def test_the_csv_has_the_same_figures(moderator, past):
    days = table(moderator.get(f"{ADMIN}/daytotals/csv"))
    for name in totals.COUNTS:
        assert sum(int(day[name]) for day in days) == getattr(whole(moderator), name)


def test_a_large_history_is_counted_once_in_the_background(moderator, past, monkeypatch):
    started = []
    cache.clear()
    monkeypatch.setattr(totals, "COUNTED_AT_ONCE", 1)
    monkeypatch.setattr(background, "start", lambda task, *work: started.append(work))
    assert "first count is under way" in moderator.get(f"{ADMIN}/daytotals/").text
    ((work, kind),) = started
    work(kind)
    assert (whole(moderator).attempts, len(started)) == (7, 1)
