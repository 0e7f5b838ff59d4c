"""Rows that release 0.1.0 stored, after every later migration. Their texts are model-written."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from contributions import services
from contributions.models import Check

pytestmark = pytest.mark.database

STORED = json.loads(Path(__file__).with_name("first_release.json").read_text(encoding="utf-8"))
PASSED, PENDING = sorted(STORED["Check"], key=lambda check: check["status"])


@pytest.fixture(autouse=True)
def upgraded(transactional_db):
    first = ("publish_gate", "0001_initial")
    call_command("migrate", *first, verbosity=0)
    apps = MigrationLoader(connection).project_state(first).apps
    models = [apps.get_model("publish_gate", name) for name in STORED]
    for model, rows in zip(models, STORED.values(), strict=True):
        model.objects.bulk_create(model(**row) for row in rows)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    call_command("migrate", verbosity=0)


def test_a_pass_still_clears_its_text_and_keeps_its_verdict():
    check = services.clearance(services.item_for("ferry", kind="post"), PASSED["text"])
    assert (str(check.pk), check.verdict.credited_words) == (PASSED["id"], PASSED["credited_words"])


def test_a_pending_check_is_still_decided():
    check = services.refresh_check(Check.objects.get(pk=PENDING["id"]))
    assert (check.status, check.outcome) == ("decided", "block")


def test_the_index_still_knows_every_text():
    """It fails if words are hashed in another way, which needs a migration that indexes anew."""
    clone = services.register_item("clone", kind="post", author="second")
    for text in [row["text"] for row in (*STORED["Draft"], PASSED)]:
        check = services.check_publish(clone, text)
        assert (check.outcome, check.credited_words) == ("block", 0)
