"""The statements of a check must behave as the ORM would, on either database."""

from contextlib import nullcontext

import psycopg
import pytest
from django.db import (
    IntegrityError,
    ProgrammingError,
    close_old_connections,
    connection,
    transaction,
)

from contributions import services
from contributions.models import Allowance, Check, Draft, Item, PolicyVersion, Source
from contributions.services import leases, sql
from tests.support.texts import EDITED

ADD_EACH = """
    INSERT INTO publish_gate_allowance (key, full_at)
    SELECT CAST(value AS text), first.id FROM first, each(keys) RETURNING key
"""
ADD_ONE = "INSERT INTO publish_gate_allowance (key, full_at) VALUES ('1', 0) RETURNING 7"


@pytest.fixture(params=[None, 0] if connection.vendor == "postgresql" else [None], autouse=True)
def prepared_or_not(request, transactional_db, monkeypatch):
    if connection.vendor == "postgresql":
        monkeypatch.setitem(connection.settings_dict["OPTIONS"], "prepare_threshold", request.param)


def test_every_column_reads_as_it_does_through_the_orm(item):
    services.check_publish(item, f'{EDITED} "%s" %(id)s each(id) 😀', confirmed=["a'b"])
    for model in (Item, Draft, PolicyVersion, Check, Source):
        columns = sql.Columns(model)
        found = columns.all(f"SELECT {columns} FROM {model._meta.db_table} ORDER BY id")
        assert [columns.of(row) for row in found] == list(model.objects.order_by("id").values())
        assert found


def test_a_stored_check_is_the_row_that_the_orm_would_find(item):
    check = services.check_publish(item, EDITED)
    assert Check.objects.values().get(created_at=check.created_at) == sql.Columns(Check).of(check)


@pytest.mark.parametrize(
    ("first", "done", "rows"),
    [
        ("SELECT 7", {"first", "second"}, {("2", 7), ("3", 7)}),
        ("SELECT 7 WHERE false", set(), set()),
    ],
)
def test_a_step_reads_what_an_earlier_one_returned(first, done, rows):
    steps = sql.Step("first", first), sql.Step("second", ADD_EACH, {"keys": [2, 3]})
    assert sql.together(*steps) == done
    assert set(Allowance.objects.values_list()) == rows


@pytest.mark.parametrize("around", [nullcontext, transaction.atomic])
def test_when_one_step_fails_none_is_stored_and_the_caller_can_go_on(around):
    with around():
        with pytest.raises(IntegrityError):
            sql.together(sql.Step("first", ADD_ONE), sql.Step("second", ADD_EACH, {"keys": [2, 1]}))
        assert not Allowance.objects.exists()


def test_no_sqlite_cursor_is_left_for_another_thread_to_collect():
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite locks a connection while it waits.")
    cursors = []

    def note(execute, statement, values, many, context):
        cursors.append(context["cursor"])
        return execute(statement, values, many, context)

    with connection.execute_wrapper(note):
        sql.run(ADD_ONE)
        with pytest.raises(IntegrityError):
            sql.run(ADD_ONE)
    assert len(cursors) == 2
    for cursor in cursors:
        with pytest.raises(ProgrammingError, match="closed"):
            cursor.fetchall()


def test_a_kept_connection_that_was_cut_is_replaced_before_the_next_request():
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has no connection to cut.")
    with pytest.raises(psycopg.OperationalError):
        connection.cursor().cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
    close_old_connections()
    assert sql.run("SELECT 7") == [(7,)]


def test_a_claim_does_not_make_a_hosts_transaction_skip_the_disk(sent, item):
    if connection.vendor != "postgresql":
        pytest.skip("Only PostgreSQL can skip it.")
    check = services.check_publish(item, EDITED)
    with transaction.atomic():
        assert leases.claim(check.pk, 0)
        assert sql.run("SHOW synchronous_commit") == [("on",)]
    assert leases.claim(check.pk, 1)
    assert sql.run("SHOW synchronous_commit") == [("on",)]
