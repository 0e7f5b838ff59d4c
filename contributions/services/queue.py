"""Telling a worker about a check. The row is the truth, so a lost message only costs time."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from uuid import UUID

from celery import current_app
from kombu import Connection, pools

from contributions.conf import conf

logger = logging.getLogger(__name__)

SCORE_TASK = "publish_gate.score_check"

# With Celery's defaults, a frozen broker holds the author's request for minutes.
BROKER_TIMEOUT_SECONDS = 0.5

# An idle worker answers in a few milliseconds.
FIRST_PAUSE_SECONDS = 0.004
# Each later pause is this share of the wait so far, which is the most that asking adds to it.
PAUSE_SHARE = 0.3
LONGEST_PAUSE_SECONDS = 0.1
# With this many requests waiting in one process, a worker is about to look for its next check.
CROWD = 2
# About what each of their checks takes a worker.
TURN_SECONDS = 0.006

_waiting_threads = set[int]()


def send(check_id: UUID, task: str = SCORE_TASK) -> bool:
    """Queue a check. False if the broker did not take it."""
    return put(task, str(check_id), conf.QUEUE)


def put(task: str, argument: int | str, queue: str | None) -> bool:
    """Queue a task on the host's Celery app. False if the broker did not take it."""
    try:
        pool = pools.connections[impatient_connection()]
        with pool.acquire(block=True, timeout=BROKER_TIMEOUT_SECONDS) as connection:
            current_app.send_task(
                task,
                [argument],
                queue=queue,
                connection=connection,
                retry=False,
                ignore_result=True,
            )
    except Exception as error:  # Each transport has errors of its own, and all mean the same here.
        logger.warning("%s(%s) was not queued: %r", task, argument, error)
        return False
    return True


def wait_for_turn() -> bool:
    """In a crowd, sleep while the checks ahead are scored. False if there is no crowd."""
    if (ahead := len(_waiting_threads)) < CROWD:
        return False
    with _waiting():
        time.sleep(min(ahead * TURN_SECONDS, LONGEST_PAUSE_SECONDS))
    return True


def wait(is_done: Callable[[], bool]) -> None:
    """Ask until a worker is done, or for as long as a request may wait."""
    start = time.monotonic()
    with _waiting():
        time.sleep(FIRST_PAUSE_SECONDS)
        while not is_done() and (waited := time.monotonic() - start) < conf.WAIT_SECONDS:
            time.sleep(min(waited * PAUSE_SHARE, LONGEST_PAUSE_SECONDS))


@contextmanager
def _waiting() -> Iterator[None]:
    _waiting_threads.add(threading.get_ident())
    try:
        yield
    finally:
        _waiting_threads.remove(threading.get_ident())


@cache
def impatient_connection() -> Connection:
    return current_app.connection_for_write(
        connect_timeout=BROKER_TIMEOUT_SECONDS,
        transport_options={
            "max_retries": 0,
            "socket_timeout": BROKER_TIMEOUT_SECONDS,
            "socket_connect_timeout": BROKER_TIMEOUT_SECONDS,
        },
    )
