"""Telling a worker about a check. The row is the truth, so a lost message only costs time."""

import logging
import time
from collections.abc import Callable
from functools import cache
from uuid import UUID

from celery import current_app
from kombu import Connection, pools

from contributions.conf import conf

logger = logging.getLogger(__name__)

SCORE_TASK = "publish_gate.score_check"

# With Celery's defaults, a frozen broker holds the author's request for minutes.
BROKER_TIMEOUT_SECONDS = 0.5

# An idle worker answers in a few milliseconds. A busy one is asked less and less often.
FIRST_PAUSE_SECONDS = 0.004
PAUSE_GROWTH = 1.3
LONGEST_PAUSE_SECONDS = 0.1


def send(check_id: UUID, task: str = SCORE_TASK) -> bool:
    """Queue a check on the host's Celery app. False if the broker did not take it."""
    try:
        pool = pools.connections[_impatient_connection()]
        with pool.acquire(block=True, timeout=BROKER_TIMEOUT_SECONDS) as connection:
            current_app.send_task(
                task,
                [str(check_id)],
                queue=conf.QUEUE,
                connection=connection,
                retry=False,
                ignore_result=True,
            )
    except Exception as error:  # Each transport has errors of its own, and all mean the same here.
        logger.warning("Check %s was not queued: %r", check_id, error)
        return False
    return True


def wait(is_done: Callable[[], bool]) -> None:
    """Ask until a worker is done, or for as long as a request may wait."""
    deadline = time.monotonic() + conf.WAIT_SECONDS
    pause = FIRST_PAUSE_SECONDS
    while True:
        time.sleep(pause)
        if is_done() or time.monotonic() >= deadline:
            return
        pause = min(pause * PAUSE_GROWTH, LONGEST_PAUSE_SECONDS)


@cache
def _impatient_connection() -> Connection:
    return current_app.connection_for_write(
        connect_timeout=BROKER_TIMEOUT_SECONDS,
        transport_options={
            "max_retries": 0,
            "socket_timeout": BROKER_TIMEOUT_SECONDS,
            "socket_connect_timeout": BROKER_TIMEOUT_SECONDS,
        },
    )
