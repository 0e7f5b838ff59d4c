"""Work that takes longer than a page may."""

import logging
from collections.abc import Callable
from threading import Thread
from typing import TypeVar

from celery import current_app
from django.db import connections, transaction

from contributions.conf import conf
from contributions.services.queue import _impatient_connection

logger = logging.getLogger(__name__)

Argument = TypeVar("Argument", int, str)


def start(task: str, work: Callable[[Argument], None], argument: Argument) -> None:
    """On commit, queue `task`. With no queue to take it, a thread does the same `work`."""

    def in_thread() -> None:
        try:
            work(argument)
        finally:
            connections.close_all()

    def dispatch() -> None:
        if conf.QUEUE is None or not _send(task, argument):
            Thread(target=in_thread, name=task, daemon=True).start()

    transaction.on_commit(dispatch)


def _send(task: str, argument: int | str) -> bool:
    try:
        with _impatient_connection().clone() as connection:
            current_app.send_task(
                task, [argument], queue=conf.QUEUE, connection=connection, retry=False
            )
    except Exception as error:  # Each transport has errors of its own.
        logger.warning("%s was not queued: %r", task, error)
        return False
    return True
