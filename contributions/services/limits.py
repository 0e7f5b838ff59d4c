"""Rate limits, kept in the database so that they hold across processes."""

import math
import time
from typing import Literal, get_args

from contributions.errors import RateLimitedError
from contributions.models import Allowance
from contributions.services import sql
from contributions.services.validation import digest

MINUTE = 60.0

Action = Literal["check", "meter"]

# `WHERE true` keeps SQLite from reading the ON as part of a join.
_SPEND = """
    INSERT INTO publish_gate_allowance AS used (key, full_at)
    SELECT %(key)s, %(now)s + %(cost)s FROM wanted WHERE true
    ON CONFLICT (key) DO UPDATE
    SET full_at = %(cost)s + CASE WHEN used.full_at > %(now)s THEN used.full_at ELSE %(now)s END
    WHERE used.full_at <= %(last)s RETURNING 1
"""


def spend(
    action: Action,
    author_key: str,
    per_minute: int | None,
    *steps: sql.Step,
    only_if: str = "true",
) -> bool:
    """Use one of an author's turns. A minute's worth may go at once, and they come back evenly.

    It is committed with `steps`, for which the table `allowed` has a row if the turn was given.
    Unless the SQL condition `only_if` holds, no turn is asked for, and the answer is False.
    """
    cost, turn = 0.0, sql.Step("allowed", "SELECT 1 FROM wanted")
    if per_minute is not None:
        now, cost, key = time.time(), MINUTE / per_minute, digest([action, author_key])
        values = {"key": key, "now": now, "cost": cost, "last": now + (MINUTE - cost)}
        turn = sql.Step("allowed", _SPEND, values)
    done = sql.together(sql.Step("wanted", f"SELECT 1 WHERE {only_if}"), turn, *steps)
    if "wanted" in done and "allowed" not in done:
        raise RateLimitedError(math.ceil(cost))
    return "allowed" in done


def forget(author_key: str) -> None:
    keys = [digest([action, author_key]) for action in get_args(Action)]
    Allowance.objects.filter(key__in=keys).delete()


def prune() -> None:
    """Delete the rows of authors who have all their turns back."""
    Allowance.objects.filter(full_at__lte=time.time()).delete()
