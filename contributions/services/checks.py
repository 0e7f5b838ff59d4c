"""Checking a publish: store the attempt, get it scored, and wait briefly for the verdict."""

from collections.abc import Collection
from contextlib import suppress

from django.db import IntegrityError, connection
from django.utils import timezone

from contributions.conf import conf
from contributions.errors import RateLimitedError
from contributions.models import Check, Item, Mode, PolicyVersion, Status
from contributions.services import leases, limits, queue, reviewer, scoring, sql
from contributions.services.policies import current_policy, item_and_policy
from contributions.services.publishing import PASSES
from contributions.services.validation import all_fields, digest, valid_name
from gate.errors import TooLongError
from gate.text.fields import Text
from gate.verdict import SCORER_VERSION, Outcome

# Both far beyond what a verdict asks; they only bound what a browser can have stored.
MAX_CONFIRMED = 1000
QUESTION_ID_LENGTH = 128

_CHECK = sql.Columns(Check)
_ANSWERS = f"""
    FROM publish_gate_check
    WHERE (fingerprint = CAST(%(fingerprint)s AS varchar) AND NOT status = '{Status.FAILED}')
        OR ({PASSES})
"""
_FIND = f"SELECT {_CHECK} {_ANSWERS}"
_IS_NEW = f"NOT EXISTS (SELECT 1 {_ANSWERS})"
_STORE = f"""
    INSERT INTO publish_gate_check ({_CHECK}) SELECT {_CHECK:%(*)s} FROM allowed RETURNING id
"""
_REFRESH = f"SELECT {leases.PROGRESS} FROM publish_gate_check WHERE id = %(id)s"


def check_publish(
    item: Item, text: Text, *, confirmed: Collection[str] = (), version: PolicyVersion | None = None
) -> Check:
    """Check a text that its author wants to publish. It may still be pending.

    Asking again about the same thing gives the same check, so a retry or a double click is safe.
    A new check counts against the author's rate limit, past which this raises `RateLimitedError`.
    `version` is only for a caller that has just had both it and the item from `item_and_policy`.
    """
    check, is_new = _store(attempt(item, text, confirmed, version))
    if check.status != Status.PENDING:
        return check
    # No worker can see a row before its transaction commits, so waiting inside one would stall.
    if conf.QUEUE is None or connection.in_atomic_block or (is_new and not _hand_over(check)):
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
    if not (row := sql.one(_REFRESH, id=check.pk)):
        raise Check.DoesNotExist
    vars(check).update(zip(leases.PROGRESS.names, leases.PROGRESS.values(row), strict=True))
    return check


def _hand_over(check: Check) -> bool:
    """Get a new check to a worker. False if the broker did not take its message."""
    # Busy workers go on to the next check by themselves, and a message costs a sixth of a publish.
    is_taken = queue.wait_for_turn() and refresh_check(check).attempts > 0
    return is_taken or queue.send(check.pk)


def _question_ids(confirmed: Collection[str]) -> list[str]:
    if len(confirmed) > MAX_CONFIRMED:
        raise TooLongError(f"At most {MAX_CONFIRMED:,} questions can be confirmed.")
    return sorted({valid_name(id, "A question's id", QUESTION_ID_LENGTH) for id in confirmed})


def attempt(
    item: Item, text: Text, confirmed: Collection[str] = (), version: PolicyVersion | None = None
) -> Check:
    """A check of this text with the drafts and the policy as they are now, not yet stored."""
    fields = all_fields(item, text)
    if version is None and not item._state.adding:
        stored, version = item_and_policy(item.pk)
        item.draft_count, item.sample_count = stored.draft_count, stored.sample_count
    version = version or current_policy(item.kind)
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
        lease_until=leases.new_lease(),
        **covered,
    )
    if version.mode != Mode.ENFORCE:
        check.outcome = Outcome.PASS
    if version.mode == Mode.OFF:
        check.status, check.decided_at = Status.DECIDED, timezone.now()
    return check


def answers_to(check: Check) -> list[Check]:
    """The stored checks of this very attempt, and any standing pass for its text."""
    return _CHECK.all(_FIND, **_CHECK.of(check))


def _store(check: Check) -> tuple[Check, bool]:
    """The stored check that answers this attempt, and whether it is new."""
    limit = conf.CHECKS_PER_MINUTE if check.policy_version.mode == Mode.ENFORCE else None
    insert = sql.Step("stored", _STORE, _CHECK.of(check))
    # The other half of a double click may get there first, and may even take the last turn.
    try:
        with suppress(IntegrityError):
            if limits.spend("check", check.author_key, limit, insert, only_if=_IS_NEW):
                check._state.adding, check._state.db = False, connection.alias
                return check, True
    except RateLimitedError:
        if not answers_to(check):
            raise
    if earlier := answers_to(check):
        return max(earlier, key=lambda stored: stored.passed), False
    # It has failed since.
    return Check.objects.filter(fingerprint=check.fingerprint).latest("created_at"), False
