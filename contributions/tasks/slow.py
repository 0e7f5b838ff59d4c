"""The tasks of the slow queue. None is redelivered: each has its own answer to being lost."""

from celery import shared_task

from contributions.services import calibration, drafts, fitness, reviewer, totals


@shared_task(name=calibration.TASK, ignore_result=True)
def calibrate(run_id: int) -> None:
    calibration.calibrate(run_id)


@shared_task(name=totals.TASK, ignore_result=True)
def count_days(kind: str) -> None:
    totals.count_days(kind)


@shared_task(name=drafts.SAMPLING_TASK, ignore_result=True)
def sample_draft(draft_id: int) -> None:
    drafts.sample_draft(draft_id)


@shared_task(name=fitness.TASK, ignore_result=True)
def measure_reviewer(run_id: int) -> None:
    fitness.measure(run_id)


@shared_task(name=reviewer.TASK, ignore_result=True)
def review_check(check_id: str) -> None:
    reviewer.review_check(check_id)
