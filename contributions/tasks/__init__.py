"""Celery tasks. The host's `autodiscover_tasks()` imports this package, and so all of them."""

from contributions.tasks import calibration
from contributions.tasks.scoring import score_check

__all__ = ["calibration", "score_check"]
