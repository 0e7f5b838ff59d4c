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
# The least for each other request that waits: asking takes the processor from the workers.
CROWDED_PAUSE_SECONDS = 0.003
LONGEST_PAUSE_SECONDS = 0.1
# About what a worker takes for each check that is ahead.
TURN_SECONDS = 0.004
# A worker that found checks waiting expects more, and looks so many times again, so far apart.
LOOKS, LOOK_SECONDS = 4, 0.002
# Then its task ends, so that a busy worker can still shut down or run the host's own tasks.
STINT_SECONDS = 1.0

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
    """Sleep while the checks that this process already waits for are scored. False if none."""
    if not (ahead := len(_waiting_threads)):
        return False
    with _waiting():
        time.sleep(min(FIRST_PAUSE_SECONDS + ahead * TURN_SECONDS, LONGEST_PAUSE_SECONDS))
    return True


def wait(is_done: Callable[[], bool]) -> None:
    """Ask until a worker is done, or for as long as a request may wait."""
    start = time.monotonic()
    with _waiting():
        _pause(FIRST_PAUSE_SECONDS)
        while not is_done() and (waited := time.monotonic() - start) < conf.WAIT_SECONDS:
            _pause(waited * PAUSE_SHARE)


def work_while_busy(take_next: Callable[[], bool]) -> None:
    """In a worker, go on for as long as there is something to take, or was a moment ago."""
    end, looks = time.monotonic() + STINT_SECONDS, 0
    while time.monotonic() < end:
        if take_next():
            looks = LOOKS
        elif looks:
            looks -= 1
            time.sleep(LOOK_SECONDS)
        else:
            return


def _pause(seconds: float) -> None:
    crowded = CROWDED_PAUSE_SECONDS * (len(_waiting_threads) - 1)
    time.sleep(min(max(seconds, crowded), LONGEST_PAUSE_SECONDS))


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
