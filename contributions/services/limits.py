"""Rate limits, kept in the database so that they hold across processes."""

import math
import time
from typing import Literal, get_args

from django.db import connection

from contributions.errors import RateLimitedError
from contributions.models import Allowance
from contributions.services.validation import digest

MINUTE = 60.0

Action = Literal["check", "meter"]

# The ORM has no conditional upsert, and would take three statements for an author's first turn.
_SPEND = f"""
    INSERT INTO {Allowance._meta.db_table} AS used (key, full_at)
    VALUES (%(key)s, %(now)s + %(cost)s)
    ON CONFLICT (key) DO UPDATE
    SET full_at = %(cost)s + CASE WHEN used.full_at > %(now)s THEN used.full_at ELSE %(now)s END
    WHERE used.full_at <= %(last)s
"""


def spend(action: Action, author_key: str, per_minute: int | None) -> None:
    """Use one of an author's turns. A minute's worth may go at once, and they come back evenly."""
    if per_minute is None:
        return
    now, cost, key = time.time(), MINUTE / per_minute, digest([action, author_key])
    with connection.cursor() as cursor:
        cursor.execute(
            _SPEND, {"key": key, "now": now, "cost": cost, "last": now + (MINUTE - cost)}
        )
        if not cursor.rowcount:
            raise RateLimitedError(math.ceil(cost))


def forget(author_key: str) -> None:
    keys = [digest([action, author_key]) for action in get_args(Action)]
    Allowance.objects.filter(key__in=keys).delete()


def prune() -> None:
    """Delete the rows of authors who have all their turns back."""
    Allowance.objects.filter(full_at__lte=time.time()).delete()
