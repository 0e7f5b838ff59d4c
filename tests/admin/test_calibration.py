from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from contributions import services
from contributions.models.moderation import HarnessRun, Review
from contributions.services import calibration
from contributions.standalone.catalog import history
from contributions.standalone.catalog.models import KIND as DEMO_KIND
from gate import Policy, harness
from tests.support.moderation import ADMIN, KIND, policy_form
from tests.support.processes import wait_until
from tests.support.site import Site
from tests.support.texts import DRAFT


@pytest.fixture(autouse=True)
def _few_cases(monkeypatch):
    monkeypatch.setattr(calibration, "CASES_PER_FAMILY", 1)


def calibrated(kind):
    run = calibration.start(kind)
    calibration.calibrate(run.pk)
    run.refresh_from_db()
    return run


def test_calibration_learns_from_decisions_and_only_proposes(moderator, monkeypatch):
    monkeypatch.setattr(history, "ITEMS", 25)
    monkeypatch.setattr(history, "APPEALING", 1)
    call_command("seed_history")
    run = calibrated(DEMO_KIND)
    decided = [case for case in run.cases if case[0] == "moderators' decisions"]
    assert len(decided) == Review.objects.exclude(decided_at=None).count() > 0
    assert (run.draft_count, run.percent) == (25, 100)
    assert services.current_policy(DEMO_KIND).number == 1
    page = moderator.get(f"{ADMIN}/policyversion/").text
    assert f"at least {run.proposal['min_words']} words" in page


def test_the_errors_shown_at_a_setting_equal_a_real_run_at_it(item):
    run = calibrated(KIND)
    assert run.proposal is None
    assert "too few to calibrate" in run.warnings[0]
    plan = harness.Plan(harness.build_corpus([harness.Draft(DRAFT)]), per_family=1)
    for words in (0, 45):
        policy = replace(Policy(), min_share=0, min_words=words, confidence_forms=0)
        real = harness.summarise(list(harness.run(plan, policy))).families
        shown = calibration.errors_at(run.cases, policy)
        assert {f.family: f.wrong for f in shown} == {f.name: f.errors for f in real}
        assert any(family.wrong for family in shown)


def test_a_kind_with_no_drafts_is_told_so(moderator):
    assert "needs a draft" in calibrated(services.current_policy("new").kind).warnings[0]
    assert "needs a draft" in moderator.get(f"{ADMIN}/policyversion/").text


def test_one_run_goes_at_a_time_and_a_silent_one_is_replaced(moderator, blocked):
    for _ in range(2):
        page = moderator.post(f"{ADMIN}/policyversion/calibrate", policy_form(moderator)).text
    assert "Calibrating. You can" in page
    lost = HarnessRun.objects.get()
    HarnessRun.objects.update(heard_at=timezone.now() - timedelta(hours=1))
    assert "stopped before it finished" in moderator.get(f"{ADMIN}/policyversion/").text
    assert calibration.start(KIND).running
    assert HarnessRun.objects.get().heard_at > lost.heard_at


@pytest.mark.servers
def test_with_a_queue_the_slow_worker_calibrates(tmp_path, redis):
    script = "from contributions.services import calibration; calibration.start('profile')"
    site = Site(tmp_path, broker_url=redis.url)
    site.manage("migrate")
    with site.worker("--queues=slow") as worker:
        site.manage("shell", "--command", script)
        wait_until(lambda: " succeeded in " in worker.output)
        assert f"Task {calibration.TASK}" in worker.output
