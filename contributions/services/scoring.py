"""Scoring a stored check: the same function in a Celery worker and in the web process."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

import gate
from contributions.conf import conf
from contributions.logs import without_message
from contributions.models import Check, Draft, Mode, PolicyVersion, Status
from contributions.services import reuse, reviewer
from contributions.services.items import item_by_id
from contributions.services.prepared import prepared
from contributions.services.validation import in_order
from gate import pipeline
from gate.attribution.reading import Reading
from gate.verdict import Outcome

logger = logging.getLogger(__name__)

# The columns that a decision sets, and all that scoring changes.
DECISION = (
    "status",
    "reused",
    "verdict_data",
    "scored_outcome",
    "outcome",
    "contribution",
    "credited_words",
    "total_words",
    "decided_at",
    "reviewer",
    "lease_until",
)
WRITTEN = (*DECISION, "attempts")

# SQL, because the ORM cannot return the row that it updates.
_CLAIM = f"""
    UPDATE {Check._meta.db_table} SET attempts = attempts + 1, lease_until = %s
    WHERE id = %s AND status = '{Status.PENDING}' AND scored_outcome = '' AND attempts < %s
        AND (attempts = %s OR lease_until <= %s)
    RETURNING *
"""
_versions = prepared(lambda version_id: PolicyVersion.objects.filter(pk=version_id))
_first_drafts = prepared(lambda item, count: Draft.objects.filter(item=item, number__lte=count))


def new_lease() -> datetime:
    return timezone.now() + timedelta(seconds=conf.LEASE_SECONDS)


def score(check_id: UUID) -> None:
    """Decide a check, unless it is decided or someone else holds it. Safe to call at any time."""
    failed = 0
    while check := _claim(check_id, failed):
        check.item = item_by_id(check.item_id)
        (check.policy_version,) = _versions(check.policy_version_id)
        try:
            findings = decide(check)
        except Exception as error:
            logger.error("Check %s raised %s", check_id, without_message(error))
        else:
            if _finish(check, findings):
                return
        failed = check.attempts
    # Free, yet it could not be claimed: its attempts are spent.
    free = Q(attempts=failed) | Q(lease_until__lte=timezone.now())
    spent = _unscored(check_id).filter(free, attempts__gte=conf.MAX_ATTEMPTS)
    spent.update(status=Status.FAILED, decided_at=timezone.now())


def overdue() -> QuerySet[Check]:
    return Check.objects.filter(status=Status.PENDING, lease_until__lte=timezone.now())


def score_overdue() -> int:
    """Score the checks whose message was lost, and that nobody has asked for since."""
    ids = list(overdue().order_by("created_at").values_list("pk", flat=True))
    for check_id in ids:
        score(check_id)
    reviewer.give_up_on_overdue()
    return len(ids)


def decide(check: Check) -> reuse.Findings:
    """Consult the index as it is now, and set this instance's `DECISION`. Nothing is stored."""
    drafts = _drafts(check)
    reading = _reading(check, drafts)
    findings = reuse.look_up(check, reading)
    check.reused = findings.reused
    verdict = _verdict(check, drafts, reading, check.policy_version.policy)
    check.status, check.decided_at = Status.DECIDED, timezone.now()
    check.verdict_data, check.scored_outcome = verdict.to_dict(), verdict.outcome
    check.contribution = verdict.contribution
    check.credited_words, check.total_words = verdict.credited_words, verdict.total_words
    if check.policy_version.mode == Mode.ENFORCE:
        check.outcome = verdict.outcome
    return findings


def verdict_for(check: Check, policy: gate.Policy) -> gate.Verdict:
    """Score a check again, with the drafts, samples and reused text that it had then."""
    drafts = _drafts(check)
    return _verdict(check, drafts, _reading(check, drafts), policy)


def _claim(check_id: UUID, failed: int) -> Check | None:
    """Take a check whose lease has run out, or that has had no attempt since number `failed`.

    The attempt is counted before the work, so a text that kills its process is not tried for ever.
    """
    values = [new_lease(), check_id.hex, conf.MAX_ATTEMPTS, failed, timezone.now()]
    claimed = list(Check.objects.raw(_CLAIM, values, using=DEFAULT_DB_ALIAS))
    return claimed[0] if claimed else None


def _unscored(check_id: UUID) -> QuerySet[Check]:
    return Check.objects.filter(pk=check_id, status=Status.PENDING, scored_outcome="")


def _drafts(check: Check) -> list[Draft]:
    return _first_drafts(check.item_id, check.draft_count)


def _reading(check: Check, drafts: list[Draft]) -> Reading:
    item = check.item
    return Reading.of(in_order(item, check.text), [in_order(item, draft.text) for draft in drafts])


def _verdict(
    check: Check, drafts: list[Draft], reading: Reading, policy: gate.Policy
) -> gate.Verdict:
    item = check.item
    samples = item.samples.all()[: check.sample_count] if check.sample_count else ()
    return pipeline.judge(
        reading,
        prompt=[draft.prompt for draft in drafts if draft.prompt],
        policy=policy,
        samples=[in_order(item, run.text) for run in samples],
        reused=["\n".join(check.reused)] if check.reused else [],
        confirmed=check.confirmed,
    )


def _finish(check: Check, findings: reuse.Findings) -> bool:
    """Store a decision. False if another item claimed the same words meanwhile, which voids it."""
    if is_held := reviewer.is_due(check):
        reviewer.hold(check)
    try:
        with transaction.atomic():
            # Only while it is unscored: of two scorers that overlap, the first to finish decides.
            is_first = _unscored(check.pk).update(
                **{name: getattr(check, name) for name in DECISION}
            )
            if is_first and check.scored_outcome == Outcome.PASS:
                reuse.claim(check, findings)
            if is_first and is_held:
                reviewer.start(check)
    except IntegrityError:
        return False
    return True
