"""The review queue: appeals and flags go in, and moderators' decisions come out."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from contributions.errors import ConflictError
from contributions.models import Check
from contributions.models.moderation import Decision, Review, ReviewReason
from contributions.services.items import lock
from contributions.signals import review_decided
from gate.errors import InputError
from gate.text.fields import require_storable
from gate.verdict import Outcome

# A few paragraphs: room to explain, and little enough that it will be read.
NOTE_LENGTH = 2000


def waiting() -> QuerySet[Check]:
    """The queue, oldest first."""
    return Check.objects.filter(outcome=Outcome.REVIEW).order_by("created_at")


def review_of(check: Check) -> Review | None:
    """A check's review, if it has been in the queue. That of a waiting abstention is unsaved."""
    if hasattr(check, "review"):
        return check.review
    if check.outcome == Outcome.REVIEW:
        return Review(attempt=check, item_id=check.item_id, created_at=check.created_at)
    return None


def can_appeal(check: Check) -> bool:
    """An appeal says whose words they are, so it answers only a lack of the author's own."""
    verdict = check.verdict
    lacking = verdict is not None and verdict.total_words > 0 and verdict.needed_words > 0
    return lacking and check.outcome == Outcome.BLOCK


def obstacle(check: Check) -> Review | None:
    """What stands in the way of an appeal: a no to this very text, or the item's open appeal."""
    declined = Q(decision=Decision.DECLINED, attempt__text_digest=check.text_digest)
    appealed = Q(decision=Decision.OPEN, reason=ReviewReason.APPEAL)
    return Review.objects.filter(declined | appealed, item=check.item_id).order_by("pk").first()


@transaction.atomic
def appeal(check: Check, statement: str = "") -> Review:
    """Ask a moderator to look at a blocked text. Asking again while it waits changes nothing."""
    _require_note(statement, "The statement")
    lock(check.item)
    check.refresh_from_db(fields=["outcome"])
    if earlier := obstacle(check):
        if earlier.decision == Decision.DECLINED:
            raise ConflictError("already_decided", "A moderator has already declined this text.")
        if earlier.attempt_id != check.pk:
            raise ConflictError("appeal_open", "This item already has an appeal waiting.")
        return earlier
    if not can_appeal(check):
        raise ConflictError(
            "not_appealable", "Only a text that was blocked for too few own words can be appealed."
        )
    return send_to_review(check, ReviewReason.APPEAL, statement)


@transaction.atomic
def send_to_review(check: Check, reason: ReviewReason, statement: str = "") -> Review:
    """Put a check in the queue. Its text cannot be published until a moderator approves it."""
    _set_outcome(check, Outcome.REVIEW)
    return Review.objects.create(
        attempt=check, item_id=check.item_id, reason=reason, statement=statement
    )


@transaction.atomic
def decide(
    check: Check, *, approve: bool, by: AbstractBaseUser | None = None, note: str = ""
) -> Review:
    """Approve or decline exactly the text of this check. The first decision is final."""
    _require_note(note, "The note")
    lock(check.item)
    check.refresh_from_db()
    review = review_of(check)
    if review is None or review.decision != Decision.OPEN:
        raise ConflictError("already_decided", "This text is no longer waiting for a decision.")
    _set_outcome(check, Outcome.PASS if approve else Outcome.BLOCK)
    review.decision = Decision.APPROVED if approve else Decision.DECLINED
    now = timezone.now()
    # The API shows milliseconds, and a host passes this time back to get the next decisions.
    review.note, review.decided_at = note, now.replace(microsecond=now.microsecond // 1000 * 1000)
    review.decided_by_id = by.pk if by else None
    review.save()
    # Robust, so that a host's broken receiver is logged and does not look like a failed decision.
    transaction.on_commit(lambda: review_decided.send_robust(Review, review=review))
    return review


def _set_outcome(check: Check, outcome: Outcome) -> None:
    check.outcome = outcome
    check.save(update_fields=["outcome"])


def _require_note(note: str, what: str) -> None:
    if len(note) > NOTE_LENGTH:
        raise InputError(f"{what} may have at most {NOTE_LENGTH:,} characters.")
    require_storable(note, what)
