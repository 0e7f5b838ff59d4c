import logging
from uuid import UUID

from celery import shared_task
from celery.signals import worker_init
from django.db import Error

from contributions.logs import without_message
from contributions.services import queue, scoring
from contributions.warm_up import warm_up

logger = logging.getLogger(__name__)

worker_init.connect(warm_up)


# `acks_late` alone would lose the message when the process that holds it is killed.
@shared_task(name=queue.SCORE_TASK, acks_late=True, reject_on_worker_lost=True, ignore_result=True)
def score_check(check_id: str) -> None:
    try:
        scoring.score(UUID(check_id))
        queue.work_while_busy(scoring.score_next)
    except Error as error:
        # Celery would log the message, in which a database may quote the row.
        logger.error(
            "Check %s, or a later one, stays pending after %s", check_id, without_message(error)
        )


@shared_task(name="publish_gate.score_overdue", ignore_result=True)
def score_overdue() -> None:
    scoring.score_overdue()
