"""Each admin page's time and queries on PostgreSQL, with few checks and with a million.

    python -m benchmarks.admin [CHECKS]

The demo's history is copied, texts and verdicts included, over a year. All of it is of one kind,
which is the slowest case. It starts a PostgreSQL of its own, which needs about 4 GB of disk.
"""

import math
import os
import statistics
import sys
import time
from functools import partial
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection
from django.db.models import Model
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.timing import header, row
from tests.support.servers import new_database, postgres_server

CHECKS = 1_000_000
RUNS = 7
ADMIN = "/admin/publish_gate"


def copy_rows(model: type[Model], copies: int, **changed: str) -> None:
    """Insert copy `n` of each row `t`, with some columns given as SQL."""
    table = model._meta.db_table
    columns = [f.column for f in model._meta.local_fields if not f.auto_created]
    values = [changed.get(column, f"t.{column}") for column in columns]
    with connection.cursor() as cursor:
        # The copies are consistent, and checking their foreign keys would take minutes.
        cursor.execute("SET session_replication_role = replica")
        cursor.execute(f"CREATE TEMPORARY TABLE originals AS SELECT * FROM {table}")
        # In order of time, as a real table is.
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(values)} "
            f"FROM generate_series({copies}, 1, -1) n, "
            f"LATERAL (SELECT * FROM originals WHERE n > 0 OFFSET 0) t; DROP TABLE originals"
        )


def multiply(checks: int) -> None:
    from contributions.models import Check, Item
    from contributions.models.moderation import Review

    copies = math.ceil(checks / Check.objects.count()) - 1

    def renamed(column: str) -> str:
        return f"md5(t.{column}::text || n)::uuid"

    def moved(column: str) -> str:
        """A copy's twelve weeks become two hours, at its own place in the year."""
        return f"now() - (now() - t.{column}) / 1000 - interval '365 days' * n / {copies}"

    copy_rows(
        Item,
        copies,
        id=renamed("id"),
        target_id="t.target_id || '-' || n",
        outside_author="t.outside_author || '-' || n",
    )
    copy_rows(
        Check,
        copies,
        id=renamed("id"),
        item_id=renamed("item_id"),
        author_key="t.author_key || '-' || n",
        fingerprint="md5(t.fingerprint || n)",
        created_at=moved("created_at"),
        published_at=moved("published_at"),
    )
    copy_rows(
        Review,
        copies,
        attempt_id=renamed("attempt_id"),
        item_id=renamed("item_id"),
        decided_at=moved("decided_at"),
    )


def measure(client: Client, check_id: object) -> dict[str, tuple[float, float, int]]:
    """Each page's median and slowest time in milliseconds, and its queries."""
    pages = {
        name: partial(client.get, f"{ADMIN}/{path}")
        for name, path in {
            "overview": "daytotals/?period=52+weeks",
            "review queue": "review/",
            "checks": "check/",
            "checks, blocked": "check/?outcome=block",
            "checks, by author": "check/?author=demo-data-author-6",
            "one check": f"check/{check_id}/",
            "tuning": "policyversion/",
            "versions": "policyversion/versions/",
        }.items()
    }
    moved = {"min_share": 5, "min_words": 20}
    pages["moving a slider"] = partial(client.post, f"{ADMIN}/policyversion/preview", moved)
    found = {}
    for name, load in pages.items():
        load()
        times = []
        for _ in range(RUNS):
            with CaptureQueriesContext(connection) as queries:
                start = time.perf_counter()
                status = load().status_code
                times.append(1000 * (time.perf_counter() - start))
            if status != 200:
                raise SystemExit(f"The page {name!r} answered {status}.")
        found[name] = statistics.median(times), max(times), len(queries)
    return found


def run(checks: int) -> None:
    from django.contrib.auth.models import User

    from contributions.models import Check
    from contributions.models.moderation import DayTotals, HarnessRun
    from contributions.services import calibration, reviews, totals

    call_command("migrate", verbosity=0)
    call_command("seed_history")
    check = reviews.waiting()[0]
    calibration.calibrate(HarnessRun.objects.create(kind=check.kind).pk)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("moderator"))
    few, before = Check.objects.count(), measure(client, check.pk)

    multiply(checks)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    DayTotals.objects.all().delete()
    for count in ("first", "each later"):
        start = time.perf_counter()
        totals.count_days(check.kind)
        print(
            f"The overview's {count} count, in the background: {time.perf_counter() - start:.1f} s"
        )

    many = Check.objects.count()
    header("page", "median ms", "slowest ms", f"queries at {many:,}", f"queries at {few:,}")
    for name, figures in measure(client, check.pk).items():
        row(name, *figures, before[name][-1])


def main() -> None:
    with postgres_server() as postgres, TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="contributions.standalone.settings",
            PUBLISH_GATE_DATA_DIR=folder,
            PUBLISH_GATE_DATABASE_URL=new_database(postgres),
        )
        django.setup()
        run(int(sys.argv[1]) if sys.argv[1:] else CHECKS)


if __name__ == "__main__":
    main()
