"""Checking a publish: store the attempt, get it scored, and wait briefly for the verdict."""

from collections.abc import Collection
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from contributions.conf import conf
from contributions.models import Check, Item, Mode, Status
from contributions.services import limits, queue, reviewer, scoring
from contributions.services.items import item_by_id
from contributions.services.policies import current_policy
from contributions.services.prepared import prepared
from contributions.services.publishing import passes
from contributions.services.validation import all_fields, digest, valid_name
from gate.errors import TooLongError
from gate.text.fields import Text
from gate.verdict import SCORER_VERSION, Outcome

# Both far beyond what a verdict asks; they only bound what a browser can have stored.
MAX_CONFIRMED = 1000
QUESTION_ID_LENGTH = 128

_progress = prepared(lambda check_id: Check.objects.filter(pk=check_id).only(*scoring.WRITTEN))


def check_publish(item: Item, text: Text, *, confirmed: Collection[str] = ()) -> Check:
    """Check a text that its author wants to publish. It may still be pending.

    Asking again about the same thing gives the same check, so a retry or a double click is safe.
    A new check counts against the author's rate limit, past which this raises `RateLimitedError`.
    """
    check, is_new = _store(attempt(item, text, confirmed))
    if check.status != Status.PENDING:
        return check
    # No worker can see a row before its transaction commits, so waiting inside one would stall.
    if conf.QUEUE is None or connection.in_atomic_block or (is_new and not queue.send(check.pk)):
        scoring.score(check.pk)
        refresh_check(check)
    if check.status == Status.PENDING and not (check.reviewer and connection.in_atomic_block):
        queue.wait(lambda: refresh_check(check).status != Status.PENDING)
    return check


def refresh_check(check: Check) -> Check:
    """The check as it is now. If whoever should have scored it is overdue, it is scored here."""
    if check.status == Status.PENDING and check.lease_until <= timezone.now():
        scoring.score(check.pk)
        if check.policy_version.reviewer_prompt:
            reviewer.give_up_on_overdue(check.pk)
    if not (found := _progress(check.pk)):
        raise Check.DoesNotExist
    for name in scoring.WRITTEN:
        setattr(check, name, getattr(found[0], name))
    return check


def _question_ids(confirmed: Collection[str]) -> list[str]:
    if len(confirmed) > MAX_CONFIRMED:
        raise TooLongError(f"At most {MAX_CONFIRMED:,} questions can be confirmed.")
    return sorted({valid_name(id, "A question's id", QUESTION_ID_LENGTH) for id in confirmed})


def attempt(item: Item, text: Text, confirmed: Collection[str] = ()) -> Check:
    """A check of this text with the drafts and the policy as they are now, not yet stored."""
    fields = all_fields(item, text)
    if not item._state.adding:
        stored = item_by_id(item.pk)
        item.draft_count, item.sample_count = stored.draft_count, stored.sample_count
    version = current_policy(item.kind)
    covered = {
        "text_digest": digest(fields),
        "draft_count": item.draft_count,
        "sample_count": item.sample_count,
        "confirmed": _question_ids(confirmed),
    }
    check = Check(
        item=item,
        kind=item.kind,
        author_key=item.author_key,
        text=fields,
        policy_version=version,
        fingerprint=digest([str(item.pk), version.pk, SCORER_VERSION, covered]),
        lease_until=scoring.new_lease(),
        **covered,
    )
    if version.mode != Mode.ENFORCE:
        check.outcome = Outcome.PASS
    if version.mode == Mode.OFF:
        check.status, check.decided_at = Status.DECIDED, timezone.now()
    return check


@prepared
def _answers(fingerprint: str, *covered: Any) -> QuerySet[Check]:
    same = Q(fingerprint=fingerprint) & ~Q(status=Status.FAILED)
    return Check.objects.filter(same | passes(*covered))


def answers_to(check: Check) -> list[Check]:
    """The stored checks of this very attempt, and any standing pass for its text."""
    covered = check.item_id, check.text_digest, check.draft_count, check.policy_version_id
    return _answers(check.fingerprint, *covered)


def _store(check: Check) -> tuple[Check, bool]:
    """The stored check that answers this attempt, and whether it is new."""
    if not (earlier := answers_to(check)):
        try:
            with transaction.atomic():
                check.save(force_insert=True)
                if check.policy_version.mode == Mode.ENFORCE:
                    limits.spend("check", check.author_key, conf.CHECKS_PER_MINUTE)
            return check, True
        except IntegrityError:
            # The other half of a double click got there first.
            earlier = [Check.objects.filter(fingerprint=check.fingerprint).latest("created_at")]
    return max(earlier, key=lambda stored: stored.passed), False
