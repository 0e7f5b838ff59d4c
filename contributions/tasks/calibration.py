"""The slow work behind the admin's figures."""

from celery import shared_task

from contributions.services import calibration, totals


@shared_task(name=calibration.TASK, ignore_result=True)
def calibrate(run_id: int) -> None:
    calibration.calibrate(run_id)


@shared_task(name=totals.TASK, ignore_result=True)
def count_days(kind: str) -> None:
    totals.count_days(kind)
