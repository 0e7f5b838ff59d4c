import logging
from datetime import timedelta

import pytest
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from contributions import services
from contributions.logs import TextlessFormatter
from contributions.models import Check
from contributions.services import reviews, scoring
from tests.support.texts import DRAFT, EDITED

pytestmark = pytest.mark.database


def scrape(host):
    families = text_string_to_metric_families(host.get("/gate/metrics").text)
    return {
        (sample.name.removeprefix("publish_gate_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


def test_health_needs_no_database(client):
    assert client.get("/gate/health").status_code == 200


def test_a_site_is_ready_only_once_it_is_migrated(client, db):
    assert client.get("/gate/ready").status_code == 200
    MigrationRecorder.Migration.objects.filter(app="publish_gate").delete()
    assert client.get("/gate/ready").status_code == 503


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer pgk_wrong"}])
def test_metrics_need_an_api_key(client, db, headers):
    assert client.get("/gate/metrics", headers=headers).status_code == 401


def test_metrics_count_recent_checks_and_what_waits(sent, item, host):
    texts = [f"{DRAFT} ", DRAFT, EDITED, f"{EDITED} "]
    old, blocked, passed, pending = (services.check_publish(item, text) for text in texts)
    for check in (old, blocked, passed):
        scoring.score(check.pk)
    reviews.appeal(services.refresh_check(blocked))
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Check.objects.filter(pk__in=[old.pk, pending.pk]).update(created_at=an_hour_ago)
    found = scrape(host)
    results = [found["recent_checks", "profile", name] for name in ("pass", "block", "failed")]
    assert results == [1, 1, 0]
    assert found["pending_checks",] == found["review_checks",] == 1
    assert found["pending_oldest_seconds",] >= 3600 > found["recent_verdict_seconds", "0.95"] > 0


def test_an_error_in_the_api_logs_its_place_but_no_text(item, host, broken_scorer, caplog):
    assert host.call(f"/items/{item.pk}/meter", {"text": EDITED}).status_code == 500
    assert "in crash" in caplog.text
    assert "lighthouse" not in caplog.text


def test_the_standalone_log_leaves_out_the_message_of_any_error(caplog):
    try:
        raise KeyError(DRAFT)
    except KeyError:
        logging.getLogger("django.request").exception("Internal Server Error")
    logged = TextlessFormatter().format(caplog.records[0])
    assert "KeyError" in logged
    assert "lighthouse" not in logged
