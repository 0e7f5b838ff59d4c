"""Who may score a check, and whose decision counts."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection
from django.utils import timezone

from contributions.conf import conf
from contributions.models import Check, Draft, Item, Status
from contributions.services import sql
from contributions.services.policies import TERMS

_ASKED = ("id", "item", "policy_version", "text", "draft_count", "sample_count", "confirmed")
_FOUND = ("verdict_data", "reused", "contribution", "credited_words", "total_words")
_ALWAYS_SET = ("status", "scored_outcome", "decided_at", *_FOUND)
_SOMETIMES_SET = ("outcome", "reviewer", "lease_until")

# All that scoring changes.
PROGRESS = sql.Columns(Check, ["attempts", *_ALWAYS_SET, *_SOMETIMES_SET])
_DECISION = sql.Columns(Check, [*_ALWAYS_SET, *_SOMETIMES_SET])
_CHECK = sql.Columns(Check, ["attempts", *_ASKED, *_SOMETIMES_SET])
_ITEM = sql.Columns(Item, ["id", "field_names"])
DRAFT = sql.Columns(Draft, ["id", "text", "prompt"])

# Given `status = 'pending'`, PostgreSQL would search the index of all pending checks, not the key.
_UNSCORED = f"status NOT IN ('{Status.DECIDED}', '{Status.FAILED}') AND scored_outcome = ''"
_FREE = "id = %(id)s AND (lease_until <= %(now)s OR attempts = %(failed)s)"
_NEXT = f"""
    attempts = 0 AND id = (
        SELECT id FROM publish_gate_check
        WHERE status = '{Status.PENDING}' AND attempts = 0 AND created_at > %(since)s
        ORDER BY created_at LIMIT 1 {sql.UNLESS_LOCKED}
    )
"""
_FIRST_DRAFT = "item_id = publish_gate_check.item_id AND number = 1"
_CLAIM = f"""
    UPDATE publish_gate_check SET attempts = attempts + 1, lease_until = %(lease)s
    WHERE {{which}} AND {_UNSCORED} AND attempts < %(most)s
    RETURNING {_CHECK}, {_ITEM:(SELECT * FROM publish_gate_item WHERE id = item_id)},
        {TERMS:(SELECT * FROM publish_gate_policyversion WHERE id = policy_version_id)},
        {DRAFT:(SELECT * FROM publish_gate_draft WHERE {_FIRST_DRAFT})}
"""
_GIVE_UP = f"""
    UPDATE publish_gate_check SET status = '{Status.FAILED}', decided_at = %(now)s
    WHERE {_FREE} AND {_UNSCORED} AND attempts >= %(most)s RETURNING id
"""
_DECIDE = f"""
    UPDATE publish_gate_check SET {_DECISION:* = %(*)s} WHERE id = %(id)s AND {_UNSCORED}
    RETURNING id
"""


@dataclass(frozen=True, slots=True)
class Claim:
    check: Check
    drafts: list[Draft] | None
    """Most checks have one draft, and the claim brings it along. None if they must be fetched."""


def new_lease() -> datetime:
    return timezone.now() + timedelta(seconds=conf.LEASE_SECONDS)


def claim(check_id: UUID, failed: int) -> Claim | None:
    """Take a check whose lease has run out, or that has had no attempt since number `failed`.

    The attempt is counted before the work, so a text that kills its process is not tried for ever:
    once its attempts are spent, the check fails.
    """
    terms = {"id": check_id, "failed": failed, "now": timezone.now()}
    if not (claimed := _claim(_FREE, **terms)):
        sql.run(_GIVE_UP, most=conf.MAX_ATTEMPTS, **terms)
    return claimed


def claim_next() -> Claim | None:
    """Take the oldest check that nobody has tried, and that is not yet overdue."""
    return _claim(_NEXT, since=timezone.now() - timedelta(seconds=conf.LEASE_SECONDS))


def settle(check: Check, *steps: sql.Step) -> bool:
    """Store a decision, with `steps` that read the check's id from the table `decided`.

    Of two scorers that overlap, the first to finish decides. The other gets False.
    """
    decision = sql.Step("decided", _DECIDE, {"id": check.pk, **_DECISION.of(check)})
    return decision.name in sql.together(decision, *steps)


def _claim(which: str, **terms: object) -> Claim | None:
    statement = _CLAIM.format(which=which)
    if connection.vendor == "postgresql" and connection.get_autocommit():
        # It need not wait for the disk: if a crash loses the claim, the check is merely free again.
        statement += ", set_config('synchronous_commit', 'off', true)"
    if not (row := sql.one(statement, lease=new_lease(), most=conf.MAX_ATTEMPTS, **terms)):
        return None
    check = _CHECK.read(row)
    check.item, check.policy_version = _ITEM.read(row), TERMS.read(row)
    return Claim(check, [DRAFT.read(row)] if check.draft_count == 1 else None)
