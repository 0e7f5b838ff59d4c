"""Faults on real processes while publishes are in flight. With -s, each prints its figures."""

import json
from contextlib import contextmanager

import psycopg
import pytest
from celery import Celery

import gate
from contributions.services.queue import SCORE_TASK
from contributions.testing import own_paragraph
from tests.faults.traffic import AUTHORS, KIND, Traffic
from tests.faults.triggers import KILLS_ANY_PROCESS, KILLS_WORKERS, RAISES, STALLS_WORKERS
from tests.support.processes import program, run, wait_until
from tests.support.site import running_stack
from tests.support.texts import DRAFT

pytestmark = [pytest.mark.faults, pytest.mark.servers]

# With eleven faults, over a thousand in all.
PUBLISHES_PER_FAULT = 91
ANSWER_SECONDS = 3
# An answer takes about this many requests. What a busy machine adds to them is not the gate's.
CALLS_PER_ANSWER = 4

# The database itself notes each decision, so that a second one could not hide the first.
AUDIT = """
    CREATE TABLE decision (check_id uuid);
    CREATE FUNCTION note_decision() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN INSERT INTO decision VALUES (NEW.id); RETURN NULL; END';
    CREATE TRIGGER noted AFTER UPDATE OF status, verdict_data ON publish_gate_check
        FOR EACH ROW EXECUTE FUNCTION note_decision();
"""


@pytest.fixture(scope="module")
def stack(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("faults")
    options = {"settings": "tests.faults.settings", "checks_per_minute": 10_000}
    with running_stack(folder, postgres, 2, **options) as running:
        query(running, AUDIT)
        yield running


def query(stack, sql, *values):
    with psycopg.connect(stack.database_url) as database:
        cursor = database.execute(sql, values or None)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def publishing(stack, *, database_stays_up=True):
    """Publishes before, during and after a fault. Then all that must hold is asserted."""
    ((start,),) = query(stack, "SELECT now()")
    with Traffic(stack.api) as traffic:
        traffic.go_on()
        yield traffic
        # More than it could have held from before the fault.
        scored = stack.worker.output.count("succeeded") + AUTHORS
        wait_until(
            lambda: stack.worker.output.count("succeeded") > scored or not stack.worker.running
        )
        assert stack.worker.running, stack.worker.output[-2000:]
        traffic.go_on(PUBLISHES_PER_FAULT - len(traffic.done))
    rows = query(
        stack,
        """SELECT id::text, status, published_at IS NOT NULL, text ->> 'text',
            (SELECT count(*) FROM decision WHERE check_id = id)
        FROM publish_gate_check WHERE created_at >= %s""",
        start,
    )
    done, slowest = traffic.done, max(each.seconds for each in traffic.done)
    print(f"\n{len(done)} publishes, slowest answer {slowest:.2f} s")
    assert len(done) >= PUBLISHES_PER_FAULT
    assert {each.check["id"]: each.check["status"] for each in done}.items() <= {
        (id, status) for id, status, *_ in rows
    }, "A check was lost."
    assert {decisions for *_, decisions in rows} == {1}, "Each check is decided once."
    passed = {each.text for each in done if each.edited and each.check["outcome"] == "pass"}
    public = {text for _, _, is_public, text, _ in rows if is_public}
    assert {each.text for each in done if each.published} == public <= passed
    assert public
    if database_stays_up:
        assert slowest < ANSWER_SECONDS + CALLS_PER_ANSWER * traffic.slowest_plain_call
    assert "lighthouse" not in stack.web.output + stack.worker.output


def failed(traffic):
    return [each.text for each in traffic.done if each.check["status"] != "decided"]


def edited(word=""):
    return f"{DRAFT} {own_paragraph()} {word}"


@contextmanager
def broker(stack):
    with Celery(broker=stack.redis.url, set_as_current=False) as app:
        yield lambda task, *arguments: app.send_task(task, arguments, queue="checks")


def test_a_worker_is_killed_in_the_middle_of_a_check(stack):
    with publishing(stack) as traffic:
        assert traffic.publish(traffic.new_item(), edited(KILLS_WORKERS)).published
    assert not failed(traffic)


def test_there_is_no_worker_at_all(stack):
    with publishing(stack) as traffic, stack.worker.killed():
        traffic.go_on()
    assert not failed(traffic)


def test_redis_is_stopped_while_a_worker_holds_a_message(stack):
    with publishing(stack) as traffic:
        traffic.publish(traffic.new_item(), edited(STALLS_WORKERS))
        with stack.redis.killed():
            traffic.go_on()
    assert not failed(traffic)


def test_redis_is_frozen(stack):
    with publishing(stack) as traffic, stack.redis.frozen():
        traffic.go_on()
    assert not failed(traffic)


def test_redis_is_flushed_with_messages_in_it(stack):
    def redis(*command):
        return run(program("redis-cli"), "-u", stack.redis.url, *command).strip()

    with publishing(stack) as traffic:
        with stack.worker.frozen():
            wait_until(lambda: int(redis("LLEN", "checks")))
            assert redis("FLUSHALL") == "OK"
        traffic.go_on()
    assert not failed(traffic)


def test_postgresql_crashes_and_restarts(stack):
    with publishing(stack, database_stays_up=False) as traffic:
        stack.postgres.stop()
        try:
            answers = [stack.api.get(f"{stack.web.url}/gate/{p}") for p in ("health", "ready")]
        finally:
            stack.postgres.start()
        traffic.go_on()
    assert [answer.status_code for answer in answers] == [200, 503]
    assert not failed(traffic)


def test_the_web_processes_are_killed(stack):
    with publishing(stack) as traffic:
        stack.web.kill_children()
        traffic.go_on()
    assert not failed(traffic)


def test_messages_are_delivered_twice(stack):
    newest = "SELECT id::text FROM publish_gate_check ORDER BY created_at DESC LIMIT 8"
    with publishing(stack) as traffic, broker(stack) as send:
        for _ in range(6):
            for (check_id,) in query(stack, newest):
                send(SCORE_TASK, check_id)
            traffic.go_on(4)
    assert not failed(traffic)


def test_a_task_always_crashes(stack):
    with publishing(stack) as traffic:
        crashed = traffic.publish(traffic.new_item(), edited(RAISES))
    assert (crashed.refusal, failed(traffic)) == ("not_passed", [crashed.text])


def test_every_author_clicks_twice(stack):
    with publishing(stack) as traffic:
        traffic.clicks = 2
    assert not failed(traffic)


def test_the_threshold_changes_in_the_middle_of_a_check(stack):
    def set_policy(policy):
        query(
            stack,
            """INSERT INTO publish_gate_policyversion
                (kind, number, data, mode, reviewer_prompt, note, created_at)
            SELECT kind, max(number) + 1, %s, 'enforce', '', '', now()
            FROM publish_gate_policyversion WHERE kind = %s GROUP BY kind""",
            json.dumps(policy.to_dict()),
            KIND,
        )

    with publishing(stack) as traffic:
        item, text = traffic.new_item(), edited()
        with stack.worker.frozen():
            check = traffic.call(f"{item}/checks", {"text": text})
            set_policy(gate.Policy(min_words=500))
        old = traffic.decided(check)
        refusal = traffic.call(f"{item}/publish", {"text": text})
        new = traffic.publish(item, text)
        set_policy(gate.Policy())
    assert (old["outcome"], refusal["error"]["code"]) == ("pass", "stale_check")
    assert (new.check["outcome"], new.published) == ("block", False)


def test_a_text_that_kills_every_process_fails_though_nobody_asks_for_it_again(stack):
    traffic, text = Traffic(stack.api), edited(KILLS_ANY_PROCESS)
    traffic.call(f"{traffic.new_item()}/checks", {"text": text})
    state = "SELECT status, attempts FROM publish_gate_check WHERE text ->> 'text' = %s"
    with broker(stack) as send:

        def swept():
            send("publish_gate.score_overdue")
            return ("failed", 3) in query(stack, state, text)

        wait_until(swept)
