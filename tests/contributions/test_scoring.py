"""Leases, attempts and the queue."""

import time
from threading import Barrier

import pytest
from django.db import connection, transaction
from django.utils import timezone

import gate
from contributions import services
from contributions.errors import NotClearedError
from contributions.models import Check, Mode
from contributions.services import leases, queue, scoring
from contributions.tasks import score_check
from tests.contributions.test_services import at_once
from tests.support.texts import DRAFT, EDITED


def expire_lease(**changes):
    Check.objects.update(lease_until=timezone.now(), **changes)
    return Check.objects.get()


def test_a_queued_check_is_pending_and_not_cleared_until_a_worker_scores_it(sent, item):
    check = services.check_publish(item, EDITED)
    assert (check.status, sent) == ("pending", [check.pk])
    with pytest.raises(NotClearedError, match="pending"):
        services.clearance(item, EDITED)
    score_check(str(check.pk))
    assert services.refresh_check(check).passed


def test_a_message_delivered_twice_decides_once(sent, item):
    check = services.check_publish(item, EDITED)
    score_check(str(check.pk))
    first = Check.objects.values().get()
    score_check(str(check.pk))
    assert Check.objects.values().get() == first


def test_a_check_that_another_worker_holds_is_left_alone(sent, item):
    check = services.check_publish(item, EDITED)
    Check.objects.update(attempts=1)
    score_check(str(check.pk))
    assert services.refresh_check(check).status == "pending"


def test_an_overdue_check_is_scored_by_whoever_asks(sent, item):
    services.check_publish(item, EDITED)
    check = services.refresh_check(expire_lease(attempts=1))
    assert (check.outcome, check.attempts) == ("pass", 2)


def test_a_check_that_keeps_killing_its_worker_fails(sent, item):
    services.check_publish(item, EDITED)
    check = services.refresh_check(expire_lease(attempts=3))
    assert (check.status, check.outcome, check.attempts) == ("failed", "", 3)


def test_a_slow_worker_cannot_overwrite_a_decision(sent, item, monkeypatch):
    check = services.check_publish(item, EDITED)

    def overtaken(*arguments, **options):
        monkeypatch.undo()
        services.refresh_check(expire_lease())
        return gate.check("")

    monkeypatch.setattr("gate.pipeline.judge", overtaken)
    score_check(str(check.pk))
    assert services.refresh_check(check).passed


def test_a_worker_scores_what_the_check_covered(sent, item):
    check = services.check_publish(item, EDITED)
    services.record_draft(item, EDITED, samples=[EDITED])
    services.save_policy(item.kind, gate.Policy(min_words=500))
    score_check(str(check.pk))
    assert services.refresh_check(check).passed
    with pytest.raises(NotClearedError, match="changed"):
        services.clearance(item, EDITED)


def test_inside_a_transaction_a_check_is_scored_in_process(sent, item):
    with transaction.atomic():
        assert services.check_publish(item, EDITED).passed
    assert not sent


def test_the_api_still_queues_under_atomic_requests(sent, item, host, monkeypatch):
    monkeypatch.setitem(transaction.get_connection().settings_dict, "ATOMIC_REQUESTS", True)
    response = host.call(f"/items/{item.pk}/checks", {"text": EDITED})
    assert (response.status_code, response.json()["status"], len(sent)) == (202, "pending", 1)


def test_a_check_that_the_broker_refuses_is_scored_in_process(sent, item, monkeypatch):
    monkeypatch.setattr(queue, "send", lambda check_id: False)
    assert services.check_publish(item, EDITED).passed


def test_a_crash_is_retried_then_fails_and_logs_no_text(item, broken_scorer, caplog, monkeypatch):
    check = services.check_publish(item, EDITED)
    assert (check.status, check.passed, check.attempts) == ("failed", False, 3)
    assert caplog.text.count("raised RuntimeError") == 3
    assert "lighthouse" not in caplog.text
    monkeypatch.undo()
    assert services.check_publish(item, EDITED).passed


def test_in_shadow_mode_even_a_crash_blocks_nobody(item, broken_scorer):
    services.save_policy(item.kind, gate.Policy(), mode=Mode.SHADOW)
    check = services.check_publish(item, DRAFT)
    assert (check.status, check.outcome, check.scored_outcome) == ("failed", "pass", "")


def test_in_shadow_mode_a_slow_queue_blocks_nobody(sent, item):
    services.save_policy(item.kind, gate.Policy(), mode=Mode.SHADOW)
    check = services.check_publish(item, DRAFT)
    assert services.clearance(item, DRAFT).status == "pending"
    score_check(str(check.pk))
    assert (services.refresh_check(check).outcome, check.scored_outcome) == ("pass", "block")


def test_a_worker_goes_on_to_the_checks_that_nobody_holds(sent, item):
    held, first, second, last = (services.check_publish(item, DRAFT + " " * n) for n in range(4))
    Check.objects.filter(pk=held.pk).update(attempts=1)
    score_check(str(last.pk))
    decided = Check.objects.filter(status="decided", attempts=1).order_by("decided_at")
    assert list(decided) == [last, first, second]


def test_a_worker_passes_over_the_check_that_another_is_claiming(sent, item):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one writer.")
    first, second = (services.check_publish(item, DRAFT + " " * n) for n in range(2))

    def claim_without_waiting(_):
        connection.cursor().execute("SET lock_timeout = '5s'")
        return leases.claim_next().check

    with transaction.atomic():
        assert leases.claim_next().check == first
        assert at_once(1, claim_without_waiting) == [second]


def test_a_worker_stops_going_on_when_its_stint_is_over(sent, item, monkeypatch):
    first, _ = (services.check_publish(item, DRAFT + " " * n) for n in range(2))
    monkeypatch.setattr(queue, "STINT_SECONDS", 0)
    score_check(str(first.pk))
    assert Check.objects.get(status="decided") == first


@pytest.mark.parametrize("is_worker_busy", [True, False])
def test_in_a_crowd_a_message_is_sent_only_if_no_worker_comes_by_itself(
    sent, item, monkeypatch, is_worker_busy
):
    monkeypatch.setattr(queue, "_waiting_threads", {0})
    monkeypatch.setattr(time, "sleep", lambda _: is_worker_busy and scoring.score_next())
    check = services.check_publish(item, EDITED)
    assert (check.passed, sent) == ((True, []) if is_worker_busy else (False, [check.pk]))


def test_a_worker_looks_again_only_after_it_has_found_checks_waiting(monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    queue.work_while_busy(lambda: False)
    assert not pauses
    found = iter([True, False, True, *[False] * (queue.LOOKS + 1), "not asked for"])
    queue.work_while_busy(found.__next__)
    assert (len(pauses), next(found)) == (1 + queue.LOOKS, "not asked for")


def test_a_request_waits_for_its_turn_only_while_a_crowd_waits(monkeypatch):
    pauses, meeting = [], Barrier(3)
    monkeypatch.setattr(time, "sleep", pauses.append)

    def request(number):
        if number:
            return queue.wait(lambda: [meeting.wait(), meeting.wait()])
        meeting.wait()
        has_waited = queue.wait_for_turn()
        meeting.wait()
        return has_waited

    assert at_once(3, request)[0]
    assert pauses[-1] == queue.FIRST_PAUSE_SECONDS + 2 * queue.TURN_SECONDS
    assert not queue.wait_for_turn()


def test_a_check_takes_few_trips_to_postgresql(sent, item, host, django_assert_max_num_queries):
    """SQLite is in the process, where a statement costs no trip."""
    on_postgresql = connection.vendor == "postgresql"
    services.current_policy(item.kind)
    with django_assert_max_num_queries(4 if on_postgresql else 8):
        check = host.call(f"/items/{item.pk}/checks", {"text": EDITED}).json()
    with django_assert_max_num_queries(5 if on_postgresql else 10):
        score_check(check["id"])
    assert Check.objects.get().passed
