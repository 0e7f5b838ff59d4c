"""Who may score a check, and whose decision counts."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection
from django.utils import timezone

from contributions.conf import conf
from contributions.models import Check, Item, Status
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

# Given `status = 'pending'`, PostgreSQL would search the index of all pending checks, not the key.
_UNSCORED = f"""
    id = %(id)s AND status NOT IN ('{Status.DECIDED}', '{Status.FAILED}') AND scored_outcome = ''
"""
_FREE = f"{_UNSCORED} AND (lease_until <= %(now)s OR attempts = %(failed)s)"
_CLAIM = f"""
    UPDATE publish_gate_check SET attempts = attempts + 1, lease_until = %(lease)s
    WHERE {_FREE} AND attempts < %(most)s
    RETURNING {_CHECK}, {_ITEM:(SELECT * FROM publish_gate_item WHERE id = item_id)},
        {TERMS:(SELECT * FROM publish_gate_policyversion WHERE id = policy_version_id)}
"""
# A claim need not wait for the disk: if a crash loses it, the check is merely free again.
_CLAIM_UNSYNCED = f"{_CLAIM}, set_config('synchronous_commit', 'off', true)"
_GIVE_UP = f"""
    UPDATE publish_gate_check SET status = '{Status.FAILED}', decided_at = %(now)s
    WHERE {_FREE} AND attempts >= %(most)s RETURNING id
"""
_DECIDE = f"UPDATE publish_gate_check SET {_DECISION:* = %(*)s} WHERE {_UNSCORED} RETURNING id"


def new_lease() -> datetime:
    return timezone.now() + timedelta(seconds=conf.LEASE_SECONDS)


def claim(check_id: UUID, failed: int) -> Check | None:
    """Take a check whose lease has run out, or that has had no attempt since number `failed`.

    The attempt is counted before the work, so a text that kills its process is not tried for ever:
    once its attempts are spent, the check fails.
    """
    terms = {"id": check_id, "failed": failed, "now": timezone.now(), "most": conf.MAX_ATTEMPTS}
    commits_alone = connection.vendor == "postgresql" and connection.get_autocommit()
    if row := sql.one(_CLAIM_UNSYNCED if commits_alone else _CLAIM, lease=new_lease(), **terms):
        check = _CHECK.read(row)
        check.item, check.policy_version = _ITEM.read(row), TERMS.read(row)
        return check
    sql.run(_GIVE_UP, **terms)
    return None


def settle(check: Check, *steps: sql.Step) -> bool:
    """Store a decision, with `steps` that read the check's id from the table `decided`.

    Of two scorers that overlap, the first to finish decides. The other gets False.
    """
    decision = sql.Step("decided", _DECIDE, {"id": check.pk, **_DECISION.of(check)})
    return decision.name in sql.together(decision, *steps)
