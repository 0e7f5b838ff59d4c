from itertools import cycle

import pytest
from django.utils import timezone

from contributions import services
from contributions.errors import NotClearedError
from contributions.message import render_check
from contributions.models import Check
from contributions.services import diagnosis, fitness, reviewer, reviews, scoring
from contributions.testing import own_paragraph
from gate import InputError, Policy
from tests.support.model import QUESTION, SILENT, steady_reviewer
from tests.support.moderation import ADMIN, KIND, attempt, policy_form
from tests.support.texts import DRAFT, EDITED

pytestmark = pytest.mark.database

FLAGGED = f"{EDITED} {SILENT}"


def reviewed(work, text):
    check = attempt("new", text)
    work()
    return services.refresh_check(check)


def result(check):
    return check.status, check.outcome, check.reviewer


def test_a_text_passes_only_once_the_reviewer_says_no(switched_on, model, work):
    check = attempt("new", EDITED)
    assert result(check) == ("pending", "", "waiting")
    assert "Reading your text" in render_check(check)
    with pytest.raises(NotClearedError):
        services.clearance(check.item, EDITED)
    work.messages.extend([*work.messages])
    work()
    assert result(services.clearance(check.item, EDITED)) == ("decided", "pass", "no")
    assert [request["temperature"] for request in model.requests] == [0] * 5


@pytest.mark.parametrize(
    ("replies", "state"),
    [
        (["Yes."], "yes"),
        (["no", "yes"], "abstain"),
        (["Who can say?"], "abstain"),
        ([(401, "Bad key \0 sk-test-secret", {})], "failed"),
    ],
)
def test_anything_but_a_no_goes_to_a_moderator(switched_on, model, work, caplog, replies, state):
    answers = cycle(replies)
    model.reply = lambda prompt: next(answers)
    check = reviewed(work, EDITED)
    assert result(check) == ("decided", "review", state)
    assert list(reviews.waiting()) == [check]
    assert model.key not in caplog.text + check.review.statement
    assert ("raised ModelError" in caplog.text) == (state == "failed")


def test_the_author_is_told_kindly_and_the_moderator_why(switched_on, work, admin_client):
    check = reviewed(work, FLAGGED)
    assert "You have done your part" in render_check(check)
    assert QUESTION not in render_check(check)
    page = admin_client.get(f"{ADMIN}/check/{check.pk}/").text
    assert f"{QUESTION}\nIt answered yes." in page
    reviews.decide(check, approve=True)
    assert services.clearance(check.item, FLAGGED) == check


def test_a_block_stays_a_block_and_costs_no_call(switched_on, model, work):
    assert result(reviewed(work, DRAFT)) == ("decided", "block", "")
    assert not model.requests


def test_a_declined_text_cannot_be_tried_until_the_model_says_no(switched_on, model, work):
    check = reviewed(work, FLAGGED)
    reviews.decide(check, approve=False, note="Let her talk.")
    assert "Let her talk." in render_check(check)
    model.reply = lambda prompt: "no"
    again = services.check_publish(check.item, FLAGGED, confirmed=["anything"])
    work()
    assert result(services.refresh_check(again)) == ("decided", "review", "no")


@pytest.mark.parametrize("notice", [services.refresh_check, lambda _: scoring.score_overdue()])
def test_a_lost_task_ends_in_review_and_a_late_no_changes_nothing(switched_on, notice):
    check = attempt("new", EDITED)
    Check.objects.update(lease_until=timezone.now())
    notice(Check.objects.get(pk=check.pk))
    reviewer.conclude(check, "no")
    assert result(services.refresh_check(check)) == ("decided", "review", "lost")
    assert check.attempts == 1


def test_shadow_mode_records_the_answer_and_holds_nobody(switched_on, work):
    services.save_policy(KIND, Policy(), mode="shadow")
    check = attempt("new", FLAGGED)
    assert result(check) == ("decided", "pass", "waiting")
    work()
    assert result(services.refresh_check(check)) == ("decided", "pass", "yes")
    assert not reviews.waiting()


def test_another_model_voids_the_measurement(switched_on, model, work, settings, admin_client):
    settings.PUBLISH_GATE_MODEL_NAME = "another"
    assert result(reviewed(work, EDITED)) == ("decided", "review", "void")
    assert not model.requests
    assert "not measured as fit on this model" in admin_client.get(f"{ADMIN}/policyversion/").text
    assert [found.part for found in diagnosis.diagnose() if not found.works] == ["reviewer"]
    services.save_policy(KIND, Policy(), reviewer_prompt="")
    restore = f"{ADMIN}/policyversion/versions/{switched_on.number}/restore"
    assert "Nothing was changed" in admin_client.post(restore, {"based_on": 3}, follow=True).text


def test_another_prompt_or_kind_needs_its_own_measurement(switched_on, admin_client):
    with pytest.raises(InputError, match="measured as fit"):
        services.save_policy("story", Policy(), reviewer_prompt=QUESTION)
    form = policy_form(admin_client, reviewer_prompt="Is it rude?")
    refused = admin_client.post(f"{ADMIN}/policyversion/save", form)
    assert "reviewer_on" in refused.context["form"].errors
    assert services.current_policy(KIND) == switched_on


def test_an_unsteady_prompt_cannot_be_switched_on(model, work, history, admin_client):
    answers = cycle(["yes", "no", "no"])
    model.reply = lambda p: next(answers) if "as JSON" in p else steady_reviewer(p)
    form = policy_form(admin_client, reviewer_prompt=QUESTION, reviewer_on="on")
    assert "Measuring." in admin_client.post(f"{ADMIN}/policyversion/measure", form).text
    work()
    page = admin_client.post(f"{ADMIN}/policyversion/save", form).text
    assert "The intra alpha is under 0.8." in page
    assert not services.current_policy(KIND).reviewer_prompt


def test_a_failed_measurement_says_why(model, work, history, admin_client):
    model.reply = lambda prompt: (404, "No such <model>", {})
    fitness.start(KIND, QUESTION)
    work()
    assert "404. No such &lt;model&gt;" in admin_client.get(f"{ADMIN}/policyversion/").text


def test_a_rare_yes_is_found_by_a_phrase(model, work, history, monkeypatch):
    monkeypatch.setattr(fitness, "ITEMS", 10)
    for seed in range(10, 20):
        attempt(str(seed), own_paragraph(seed), draft=None)
    for phrase, is_fit in [("", False), ("NEVER speak", True)]:
        fitness.start(KIND, QUESTION, mentioning=phrase)
        work()
        assert fitness.measurement(KIND, QUESTION).report["fit"] is is_fit


def test_a_policy_with_no_reviewer_starts_no_work(model, work):
    assert result(attempt("new", EDITED)) == ("decided", "pass", "")
    assert not work.messages
