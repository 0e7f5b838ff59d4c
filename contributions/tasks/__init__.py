"""Celery tasks. The host's `autodiscover_tasks()` imports this package, and so all of them."""

from contributions.tasks import slow
from contributions.tasks.scoring import score_check

__all__ = ["score_check", "slow"]
