"""Scoring a stored check: the same function in a Celery worker and in the web process."""

import logging
import traceback
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils import timezone

import gate
from contributions.conf import conf
from contributions.models import Check, Mode, Status
from contributions.services.validation import in_order

logger = logging.getLogger(__name__)

# The columns that scoring changes.
WRITTEN = (
    "status",
    "attempts",
    "lease_until",
    "verdict_data",
    "scored_outcome",
    "outcome",
    "contribution",
    "credited_words",
    "total_words",
    "decided_at",
)


def new_lease() -> datetime:
    return timezone.now() + timedelta(seconds=conf.LEASE_SECONDS)


def score(check_id: UUID) -> None:
    """Decide a check, unless it is decided or someone else holds it. Safe to call at any time."""
    pending = Check.objects.filter(pk=check_id, status=Status.PENDING)
    free = pending.filter(Q(attempts=0) | Q(lease_until__lte=timezone.now()))
    # Counted before the work, so that a text which kills its process is not tried for ever.
    while free.filter(attempts__lt=conf.MAX_ATTEMPTS).update(
        attempts=F("attempts") + 1, lease_until=new_lease()
    ):
        check = Check.objects.select_related("item", "policy_version").get(pk=check_id)
        try:
            verdict = verdict_for(check, check.policy_version.policy)
        except Exception as error:
            # Not logger.exception: an error's message may quote the author's text.
            trace = "".join(traceback.format_tb(error.__traceback__))
            logger.error("Check %s raised %s.\n%s", check_id, type(error).__name__, trace)
            free = pending.filter(attempts=check.attempts)
        else:
            _finish(pending, check, verdict)
            return
    # Free, yet it could not be claimed: its attempts are spent.
    if spent := free.filter(attempts__gte=conf.MAX_ATTEMPTS).first():
        _finish(pending, spent, None)


def verdict_for(check: Check, policy: gate.Policy) -> gate.Verdict:
    """Score a check's text against the drafts and samples that it covers. Nothing is stored."""
    item = check.item
    drafts = list(item.drafts.all()[: check.draft_count])
    return gate.check(
        in_order(item, check.text),
        drafts=[in_order(item, draft.text) for draft in drafts],
        prompt=[draft.prompt for draft in drafts if draft.prompt],
        policy=policy,
        samples=[in_order(item, run.text) for run in item.samples.all()[: check.sample_count]],
        confirmed=check.confirmed,
    )


def _finish(pending: QuerySet[Check], check: Check, verdict: gate.Verdict | None) -> None:
    result: dict[str, Any] = {"status": Status.FAILED}
    if verdict:
        result = {
            "status": Status.DECIDED,
            "verdict_data": verdict.to_dict(),
            "scored_outcome": verdict.outcome,
            "contribution": verdict.contribution,
            "credited_words": verdict.credited_words,
            "total_words": verdict.total_words,
        }
        if check.policy_version.mode == Mode.ENFORCE:
            result["outcome"] = verdict.outcome
    # Only while it is pending: of two scorers that overlap, the first to finish decides.
    pending.update(decided_at=timezone.now(), **result)
