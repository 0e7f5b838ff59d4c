from uuid import UUID

from celery import shared_task

from contributions.services import queue, scoring


# `acks_late` alone would lose the message when the process that holds it is killed.
@shared_task(name=queue.SCORE_TASK, acks_late=True, reject_on_worker_lost=True, ignore_result=True)
def score_check(check_id: str) -> None:
    scoring.score(UUID(check_id))
