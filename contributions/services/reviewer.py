"""The model reviewer's part in a check.

It sees only texts that the scorer passed. In enforce mode such a check stays pending, with no
outcome, until the reviewer answers or its time is up. Anything but a "no" goes to a moderator.
"""

import logging
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from contributions import language_model
from contributions.conf import conf
from contributions.logs import without_message
from contributions.models import Check, Mode, ReviewerState, Status
from contributions.models.moderation import Decision, Review, ReviewReason
from contributions.services import background, fitness, reviews
from contributions.services.validation import in_order
from gate.stability.model import ModelError
from gate.stability.reviewer import review
from gate.verdict import Outcome

logger = logging.getLogger(__name__)

TASK = "publish_gate.review_check"


def is_due(check: Check) -> bool:
    return bool(check.policy_version.reviewer_prompt) and check.scored_outcome == Outcome.PASS


def hold(check: Check) -> None:
    """Turn a decision that is not stored yet into a wait for the reviewer."""
    check.reviewer = ReviewerState.WAITING
    check.lease_until = timezone.now() + timedelta(seconds=conf.REVIEWER_SECONDS)
    if check.policy_version.mode == Mode.ENFORCE:
        check.status, check.outcome = Status.PENDING, ""


def start(check: Check) -> None:
    background.start(TASK, review_check, str(check.pk))


def review_check(check_id: str) -> None:
    """Ask the model about a check that waits for it. Safe to call at any time."""
    waiting = Check.objects.filter(pk=check_id, reviewer=ReviewerState.WAITING)
    if check := waiting.select_related("item", "policy_version").first():
        is_late = check.lease_until <= timezone.now()
        conclude(check, *((ReviewerState.LOST, "") if is_late else consult(check)))


def consult(check: Check) -> tuple[ReviewerState, str]:
    """What the reviewer finds, and any detail for the moderator. Nothing is stored."""
    prompt = check.policy_version.reviewer_prompt
    if not (report := fitness.fit_report(check.kind, prompt)):
        return ReviewerState.VOID, ""
    text = in_order(check.item, check.text)
    try:
        model = language_model.load(temperature=0)
        found = review(model, prompt, text, paraphrases=report["paraphrases"])
    except Exception as error:
        logger.error("The reviewer of check %s raised %s", check.pk, without_message(error))
        return ReviewerState.FAILED, str(error) if isinstance(error, ModelError) else ""
    return ReviewerState(found.finding), f"Its answers: {', '.join(found.answers)}."


@transaction.atomic
def conclude(check: Check, state: ReviewerState, detail: str = "") -> None:
    """End a check's wait. Only the first to do so counts, so a late "no" passes nothing."""
    row = Check.objects.filter(pk=check.pk)
    is_first = row.filter(reviewer=ReviewerState.WAITING).update(
        reviewer=state, status=Status.DECIDED
    )
    if not is_first or check.policy_version.mode != Mode.ENFORCE:
        return
    if state == ReviewerState.NO:
        if not _was_flagged(check):
            row.update(outcome=Outcome.PASS)
            return
        detail = "But this same text was sent to a moderator before, and is not approved."
    statement = f"{check.policy_version.reviewer_prompt}\n{state.label} {detail}".strip()
    reviews.send_to_review(check, ReviewReason.REVIEWER, statement)


def give_up_on_overdue(check_id: UUID | None = None) -> None:
    """End the waits whose time is up: all of them, or one check's."""
    overdue = Check.objects.filter(reviewer=ReviewerState.WAITING, lease_until__lte=timezone.now())
    for check in overdue.filter(pk=check_id) if check_id else overdue:
        conclude(check, ReviewerState.LOST)


def _was_flagged(check: Check) -> bool:
    """Otherwise an author could ask again until the model happens to say no."""
    same = Review.objects.filter(
        item=check.item_id,
        reason=ReviewReason.REVIEWER,
        attempt__text_digest=check.text_digest,
        attempt__policy_version=check.policy_version_id,
    )
    return same.exclude(decision=Decision.APPROVED).exists()
