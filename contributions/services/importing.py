"""Bringing in a catalog that was there before the gate."""

from collections.abc import Sequence

from django.db import transaction

from contributions.models import Check, Item, Status
from contributions.services import reuse, scoring
from contributions.services.checks import attempt
from contributions.services.drafts import record_draft
from gate.text.fields import Text
from gate.verdict import Outcome


@transaction.atomic
def import_item(item: Item, drafts: Sequence[tuple[Text, str]], text: Text | None) -> Check | None:
    """Record drafts with their prompts, and what the gate would say of the public text, if any.

    The text is public already, so its check passes whatever it scores, as in shadow mode. Doing
    this again stores nothing more.
    """
    for draft, prompt in drafts:
        record_draft(item, draft, prompt=prompt, collect=False)
    if text is None:
        return None
    check = attempt(item, text)
    stored = Check.objects.filter(fingerprint=check.fingerprint).exclude(status=Status.FAILED)
    if earlier := stored.first():
        return earlier
    scoring.decide(check)
    check.outcome, check.published_at = Outcome.PASS, check.decided_at
    check.save(force_insert=True)
    reuse.index_check(check)
    return check
