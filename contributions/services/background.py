"""Work that takes longer than a page may. It never shares a queue with checks."""

from collections.abc import Callable
from threading import Thread
from typing import TypeVar

from django.db import connections, transaction

from contributions.conf import conf
from contributions.services import queue

Argument = TypeVar("Argument", int, str)


def start(task: str, work: Callable[[Argument], None], argument: Argument) -> None:
    """On commit, queue `task`. With no slow queue to take it, a thread does the same `work`."""

    def in_thread() -> None:
        try:
            work(argument)
        finally:
            connections.close_all()

    def dispatch() -> None:
        if conf.SLOW_QUEUE is None or not queue.put(task, argument, conf.SLOW_QUEUE):
            Thread(target=in_thread, name=task, daemon=True).start()

    transaction.on_commit(dispatch)
