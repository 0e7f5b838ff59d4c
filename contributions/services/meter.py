"""What the gate would say of a text, for the live meter."""

from collections.abc import Collection

from contributions.conf import conf
from contributions.models import Check, Item, Status
from contributions.services import limits, scoring
from contributions.services.checks import answers_to, attempt
from gate.text.fields import Text


def measure(item: Item, text: Text, *, confirmed: Collection[str] = ()) -> Check:
    """A standing pass, or else a decided check that is not stored, and so clears nothing."""
    check = attempt(item, text, confirmed)
    if check.status == Status.PENDING:
        limits.spend("meter", item.author_key, conf.METER_PER_MINUTE)
        for stored in answers_to(check):
            if stored.passed and stored.verdict_data:
                return stored
        scoring.decide(check)
    return check
