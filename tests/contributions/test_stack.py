"""The publish through gunicorn, Redis, a Celery worker and PostgreSQL."""

import sys
import uuid

import psycopg
import pytest
from playwright.sync_api import expect

from contributions.testing import own_paragraph
from tests.support.catalog import append, back_to_text, create_with_ai, newest, press_publish
from tests.support.processes import ROOT, clean_environment, run, wait_until
from tests.support.servers import new_database
from tests.support.site import running_stack
from tests.support.texts import DRAFT

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def stack(tmp_path_factory, postgres):
    """With this long a lease, the web server scores only what it could not queue."""
    with running_stack(tmp_path_factory.mktemp("stack"), postgres, lease_seconds=60) as running:
        yield running


def check_an_edit(api):
    body = {"kind": "post", "target_id": str(uuid.uuid4()), "author": "them"}
    path = f"/items/{api.post('/items', json=body).json()['id']}"
    api.post(f"{path}/drafts", json={"text": DRAFT}).raise_for_status()
    return (
        api.post(f"{path}/checks", json={"text": f"{DRAFT} {own_paragraph()}"})
        .raise_for_status()
        .json()
    )


def decided(api, check):
    wait_until(lambda: api.get(f"/checks/{check['id']}").status_code == 200)
    return api.get(f"/checks/{check['id']}").json()


@pytest.mark.parametrize("restart_database", [False, True])
def test_a_check_is_pending_until_the_worker_decides(stack, restart_database):
    if restart_database:
        decided(stack.api, check_an_edit(stack.api))
        stack.postgres.restart()
    with stack.worker.frozen():
        check = check_an_edit(stack.api)
    assert check["status"] == "pending"
    assert decided(stack.api, check)["outcome"] == "pass"


@pytest.mark.browser
def test_an_author_publishes_through_the_queue(page, stack):
    refused = stack.web.output.count("was not queued")
    create_with_ai(page, stack.web.url)
    press_publish(page)
    expect(page.get_by_role("dialog", name="Make it yours")).to_be_visible()
    back_to_text(page)
    append(page)
    press_publish(page)
    expect(newest(page)).to_contain_text("Maren Tidewell")
    with psycopg.connect(stack.database_url) as database:
        rows = database.execute(
            "SELECT outcome, published_at IS NOT NULL FROM publish_gate_check "
            "ORDER BY created_at DESC LIMIT 2"
        ).fetchall()
    assert rows == [("pass", True), ("block", False)]
    assert stack.web.output.count("was not queued") == refused


@pytest.mark.browser
def test_the_page_polls_until_a_slow_worker_answers(page, stack):
    create_with_ai(page, stack.web.url)
    with stack.worker.frozen():
        press_publish(page)
        expect(page.get_by_role("dialog", name="Reading your text")).to_be_visible()
    expect(page.get_by_role("dialog", name="Make it yours")).to_be_visible()


def test_with_redis_frozen_the_web_server_decides(stack):
    decided(stack.api, check_an_edit(stack.api))
    with stack.redis.frozen():
        assert [check_an_edit(stack.api)["outcome"] for _ in range(2)] == ["pass", "pass"]


def test_the_queue_is_used_again_after_redis_restarts(stack):
    stack.redis.kill()
    assert check_an_edit(stack.api)["outcome"] == "pass"
    stack.redis.start()
    refused = stack.web.output.count("was not queued")
    assert decided(stack.api, check_an_edit(stack.api))["outcome"] == "pass"
    assert stack.web.output.count("was not queued") == refused


def test_the_tests_that_use_a_database_pass_on_postgresql_too(postgres):
    env = clean_environment(TEST_DATABASE_URL=new_database(postgres))
    options = ["-n0", "-q", "-p", "no:cacheprovider", "-m", "database and not servers"]
    folders = ["tests/contributions", "tests/operations", "tests/model"]
    run(sys.executable, "-m", "pytest", *folders, *options, env=env, cwd=ROOT)
