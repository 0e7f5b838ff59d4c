"""Retention and erasure."""

from datetime import timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

import gate
from contributions import services
from contributions.models import Allowance, Check, Item, PolicyVersion
from contributions.models.moderation import DayTotals, HarnessRun, Review
from contributions.services import history, retention, reviews, totals
from contributions.testing import own_paragraph
from tests.support.texts import DRAFT, EDITED

pytestmark = [pytest.mark.django_db, pytest.mark.database]


def command(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()))
    return " ".join(printed.getvalue().split())


def blocked(item, number=0):
    return services.check_publish(item, DRAFT + " " * number)


def age(days):
    Check.objects.update(created_at=F("created_at") - timedelta(days))


def everything():
    models = apps.get_app_config("publish_gate").get_models(include_auto_created=True)
    return {model.__name__: list(model._base_manager.values()) for model in models}


@pytest.fixture
def short_preview(monkeypatch):
    monkeypatch.setattr(history, "WINDOW", 1)
    monkeypatch.setattr(retention, "BATCH", 2)


def test_only_old_checks_that_nothing_depends_on_are_deleted(item, short_preview):
    unused = {blocked(item, number) for number in range(5)}
    declined, waiting, pending, abstained = (blocked(item, number) for number in range(5, 9))
    reviews.appeal(declined)
    reviews.decide(declined, approve=False)
    reviews.appeal(waiting)
    Check.objects.filter(pk=pending.pk).update(status="pending", outcome="")
    Check.objects.filter(pk=abstained.pk).update(outcome="review")
    assert services.check_publish(item, EDITED).sources.exists()
    services.check_publish(item, f"{EDITED} ")
    with services.publishing(item, f"{EDITED} "):
        age(2)
    blocked(item, 9)
    age(89)
    blocked(item, 10)
    before = set(Check.objects.all())
    assert "5 old checks would be deleted" in command("gate_maintain", "--dry-run")
    assert "5 old checks deleted" in command("gate_maintain")
    assert before - set(Check.objects.all()) == unused


def test_the_checks_that_the_threshold_is_previewed_on_stay(item, monkeypatch):
    monkeypatch.setattr(history, "WINDOW", 3)
    for number in range(2):
        blocked(item, number)
    age(100)
    assert retention.prune() == 0
    for number in range(2, 5):
        blocked(item, number)
    age(100)
    previewed = history.load_history(item.kind).ids
    assert retention.prune() == 2
    assert history.load_history(item.kind).ids == previewed


def test_the_overview_still_counts_deleted_checks(item, short_preview):
    for number in range(3):
        blocked(item, number)
    age(retention.MIN_DAYS)
    blocked(item, 3)
    assert retention.prune(retention.MIN_DAYS) == 3
    totals.count_days(item.kind)
    assert list(DayTotals.objects.order_by("day").values_list("blocked", flat=True)) == [3, 1]


@pytest.mark.parametrize("days", [-1, 0, retention.MIN_DAYS - 1, 10**12])
def test_a_period_that_makes_no_sense_is_refused(days):
    with pytest.raises(CommandError, match="days must be"):
        command("gate_maintain", f"--days={days}")


def test_maintenance_scores_overdue_checks_and_drops_unused_allowances(sent, item):
    check = services.check_publish(item, EDITED)
    Check.objects.update(lease_until=timezone.now())
    Allowance.objects.update(full_at=0)
    Allowance.objects.create(key="in use", full_at=2e10)
    assert "1 overdue checks scored" in command("gate_maintain")
    assert Check.objects.get(pk=check.pk).passed
    assert Allowance.objects.get().key == "in use"


@pytest.mark.parametrize("way", ["--user", "--author", "API"])
def test_erasure_leaves_every_table_as_it_was_before_the_author_came(author, host, way):
    other = services.register_item("other", kind="profile", author="other")
    services.record_draft(other, DRAFT)
    services.check_publish(other, f"{DRAFT} {own_paragraph(1)}")
    before = everything()
    item = services.register_item(
        "1", kind="profile", author=author if way == "--user" else "author"
    )
    services.record_draft(item, DRAFT, prompt="A keeper", samples=[own_paragraph(2)])
    reviews.appeal(blocked(item), "I wrote it.")
    services.measure(item, EDITED)
    assert services.check_publish(item, EDITED).passed
    if way == "API":
        assert host.call("/erasures", {"author": "author"}).json() == {"items": 1, "checks": 2}
    else:
        command("gate_erase", way, "author", "--dry-run")
        assert command("gate_erase", way, "author") == "1 items erased 2 checks erased"
    assert everything() == before


def test_erasure_takes_an_authors_attempts_from_an_item_that_has_changed_hands(item, author):
    services.check_publish(item, EDITED)
    Item.objects.update(author=None, outside_author="heir")
    services.erase_author(author)
    assert Item.objects.get().drafts.exists()
    assert "driftwood" not in str(everything())


def test_an_erased_moderators_decisions_stay_without_their_name(item, django_user_model):
    moderator = django_user_model.objects.create_user("moderator")
    reviews.appeal(check := blocked(item))
    reviews.decide(check, approve=True, by=moderator)
    services.save_policy(item.kind, gate.Policy(), by=moderator)
    HarnessRun.objects.create(kind=item.kind, started_by=moderator)
    services.erase_author(moderator)
    assert Review.objects.get(decision="approved").decided_by is None
    assert HarnessRun.objects.get().started_by is None
    assert PolicyVersion.objects.get(number=2).created_by is None


def test_a_browser_cannot_erase(item, host, client):
    token = host.call(f"/items/{item.pk}/tokens", {}).json()["token"]
    headers = {"Authorization": f"Bearer {token}"}
    answer = client.post("/gate/api/erasures", {"author": "a"}, "application/json", headers=headers)
    assert answer.status_code == 401


@pytest.mark.parametrize("who", ["--user=nobody", "--author="])
def test_erasing_an_unknown_user_or_an_empty_id_is_refused(item, who):
    with pytest.raises(CommandError):
        command("gate_erase", who)
    assert Item.objects.exists()
