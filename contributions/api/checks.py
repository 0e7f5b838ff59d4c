"""Checking a publish, and publishing what was checked."""

from dataclasses import replace
from uuid import UUID

from ninja import Router, Status

from contributions import models, services
from contributions.api.auth import HOST, HOST_OR_AUTHOR, Request
from contributions.api.errors import ERRORS
from contributions.api.schemas import CheckIn, CheckOut, MessageOut, PublishIn
from contributions.message import render_check, worded
from gate.verdict import Outcome, Verdict

router = Router(tags=["checks"], auth=HOST_OR_AUTHOR)

DECIDED_OR_PENDING = {frozenset({200, 202}): CheckOut, **ERRORS}


@router.post("/items/{item_id}/checks", response=DECIDED_OR_PENDING)
def check_publish(request: Request, item_id: UUID, body: CheckIn) -> Status[CheckOut]:
    """Check a text and wait briefly for the verdict. 202 means that it is still pending."""
    item, version = request.auth.item_and_policy(item_id)
    check = services.check_publish(item, body.text, confirmed=body.confirmed, version=version)
    return describe(check)


@router.get("/checks/{check_id}", response=DECIDED_OR_PENDING)
def get_check(request: Request, check_id: UUID) -> Status[CheckOut]:
    return describe(services.refresh_check(request.auth.check(check_id)))


@router.get("/checks/{check_id}/message", response={200: MessageOut, **ERRORS})
def get_message(request: Request, check_id: UUID) -> MessageOut:
    """What to tell the author, as the modal shows it."""
    return MessageOut(html=render_check(request.auth.check(check_id)))


@router.post("/items/{item_id}/publish", response={200: CheckOut, **ERRORS}, auth=HOST)
def publish(request: Request, item_id: UUID, body: PublishIn) -> Status[CheckOut]:
    """The final word on the exact text that the host is about to publish. 409 means do not."""
    with services.publishing(request.auth.item(item_id), body.text) as check:
        pass
    return describe(check)


def worded_verdict(check: models.Check) -> Verdict | None:
    verdict = check.verdict
    if not verdict or not (verdict.reasons or verdict.questions):
        return verdict
    policy = check.policy_version.policy
    return replace(
        verdict,
        reasons=tuple(worded(reason, policy) for reason in verdict.reasons),
        questions=tuple(
            replace(question, reason=worded(question.reason, policy))
            for question in verdict.questions
        ),
    )


def describe(check: models.Check) -> Status[CheckOut]:
    version = check.policy_version
    body = CheckOut(
        id=check.pk,
        item_id=check.item_id,
        status=models.Status(check.status),
        outcome=Outcome(check.outcome) if check.outcome else None,
        verdict=worded_verdict(check),
        policy_version=version.number,
        mode=models.Mode(version.mode),
        draft_count=check.draft_count,
        created_at=check.created_at,
        published_at=check.published_at,
    )
    return Status(202 if check.status == models.Status.PENDING else 200, body)
