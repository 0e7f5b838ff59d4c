"""What the gate would say of a text, for the live meter."""

from collections.abc import Collection

from contributions.conf import conf
from contributions.models import Check, Item, Status
from contributions.services import limits, scoring
from contributions.services.checks import attempt
from gate.text.fields import Text


def measure(item: Item, text: Text, *, confirmed: Collection[str] = ()) -> Check:
    """A decided check that is not stored, so it clears nothing and claims no words."""
    check = attempt(item, text, confirmed)
    if check.status == Status.PENDING:
        limits.spend("meter", item.author_key, conf.METER_PER_MINUTE)
        scoring.decide(check)
    return check
