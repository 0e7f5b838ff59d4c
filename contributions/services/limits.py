"""Rate limits, kept in the database so that they hold across processes."""

import math
import time

from django.db.models import F
from django.db.models.functions import Greatest

from contributions.errors import RateLimitedError
from contributions.models import Allowance
from contributions.services.validation import digest

MINUTE = 60.0


def spend(action: str, author_key: str, per_minute: int | None) -> None:
    """Use one of an author's turns. A minute's worth may go at once, and they come back evenly."""
    if per_minute is None:
        return
    now, cost, key = time.time(), MINUTE / per_minute, digest([action, author_key])
    affordable = Allowance.objects.filter(key=key, full_at__lte=now + (MINUTE - cost))
    spent = Greatest(F("full_at"), now) + cost
    if affordable.update(full_at=spent):
        return
    # Either none are left, or this is the author's first turn.
    Allowance.objects.bulk_create([Allowance(key=key, full_at=0)], ignore_conflicts=True)
    if not affordable.update(full_at=spent):
        raise RateLimitedError(math.ceil(cost))
