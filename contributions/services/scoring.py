"""Scoring a stored check: the same function in a Celery worker and in the web process."""

import logging
from uuid import UUID

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

import gate
from contributions.logs import without_message
from contributions.models import Check, Draft, Mode, Status
from contributions.services import leases, reuse, reviewer
from contributions.services.validation import in_order
from gate import pipeline
from gate.attribution.reading import Reading
from gate.verdict import Outcome

logger = logging.getLogger(__name__)

_DRAFTS = f"""
    SELECT {leases.DRAFT} FROM publish_gate_draft WHERE item_id = %(item)s AND number <= %(count)s
    ORDER BY number
"""


def score(check_id: UUID) -> None:
    """Decide a check, unless it is decided or someone else holds it. Safe to call at any time."""
    _see_through(leases.claim(check_id, failed=0))


def score_next() -> bool:
    """Decide the check that is next in line, whether or not it has a message. False if none is."""
    _see_through(claim := leases.claim_next())
    return claim is not None


def overdue() -> QuerySet[Check]:
    return Check.objects.filter(status=Status.PENDING, lease_until__lte=timezone.now())


def score_overdue() -> int:
    """Score the checks whose message was lost, and that nobody has asked for since."""
    ids = list(overdue().order_by("created_at").values_list("pk", flat=True))
    for check_id in ids:
        score(check_id)
    reviewer.give_up_on_overdue()
    return len(ids)


def decide(check: Check, drafts: list[Draft] | None = None) -> reuse.Findings:
    """Consult the index as it is now, and set the decision on this instance. Nothing is stored."""
    drafts = drafts or _drafts(check)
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


def _see_through(claim: leases.Claim | None) -> None:
    """Score a claimed check, and again after each failure for as long as it can be claimed."""
    while claim:
        check = claim.check
        try:
            findings = decide(check, claim.drafts)
        except Exception as error:
            logger.error("Check %s raised %s", check.pk, without_message(error))
        else:
            if _finish(check, findings):
                return
        claim = leases.claim(check.pk, failed=check.attempts)


def _drafts(check: Check) -> list[Draft]:
    return leases.DRAFT.all(_DRAFTS, item=check.item_id, count=check.draft_count)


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
    indexing = reuse.claim(check, findings) if check.scored_outcome == Outcome.PASS else []
    try:
        is_first = leases.settle(check, *indexing)
    except IntegrityError:
        return False
    if is_first and is_held:
        reviewer.start(check)
    return True
