"""Publishing exactly what was checked."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from contributions.errors import NotClearedError
from contributions.models import Check, Item
from contributions.services import reuse, sql
from contributions.services.items import lock
from contributions.services.policies import current_policy
from contributions.services.validation import all_fields, digest
from gate.text.fields import Text
from gate.verdict import Outcome

# The checks that passed this text of this item, with these drafts, under this policy. The cast
# is for PostgreSQL, which gives a parameter one type even where a statement also stores it.
PASSES = f"""
    item_id = %(item_id)s AND text_digest = CAST(%(text_digest)s AS varchar)
    AND draft_count = %(draft_count)s AND policy_version_id = %(policy_version_id)s
    AND outcome = '{Outcome.PASS}'
"""
_CHECK = sql.Columns(Check)
_FIND = f"SELECT {_CHECK} FROM publish_gate_check WHERE {PASSES} ORDER BY id"


@transaction.atomic
def clearance(item: Item, text: Text) -> Check:
    """May exactly this text be published now? The check that says so, or `NotClearedError`."""
    text_digest = digest(all_fields(item, text))
    lock(item)
    version = current_policy(item.kind)
    covered = {"item_id": item.pk, "text_digest": text_digest, "draft_count": item.draft_count}
    if passes := _CHECK.all(_FIND, policy_version_id=version.pk, **covered):
        return passes[0]
    latest = item.checks.filter(text_digest=text_digest).order_by("created_at").last()
    if latest is None:
        raise NotClearedError("not_checked", "This exact text has not been checked.")
    if (latest.draft_count, latest.policy_version_id) != (item.draft_count, version.pk):
        raise NotClearedError("stale_check", "The drafts or the policy changed. Check it again.")
    state = latest.outcome or latest.status
    raise NotClearedError("not_passed", f"This text has not passed: its check says {state!r}.")


@contextmanager
def publishing(item: Item, text: Text) -> Iterator[Check]:
    """A transaction in which to make `text` public. It opens only if the text is cleared.

    No draft can be recorded until it ends, and an error in it leaves the check unpublished.
    """
    with transaction.atomic():
        check = clearance(item, text)
        yield check
        if check.published_at is None:
            check.published_at = timezone.now()
            check.save(update_fields=["published_at"])
            if check.scored_outcome != Outcome.PASS:
                reuse.index_check(check)
