"""The standalone site's Celery app: `celery -A contributions.standalone worker`."""

import gc

from celery import Celery
from celery.signals import task_prerun, worker_init, worker_process_init
from django.db import close_old_connections

from contributions.standalone.environment import use_standalone_settings
from gate.writing.identify import load_every_language

use_standalone_settings()

app = Celery("publish_gate")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

# As before a request, so that a kept connection is replaced once the database has restarted.
task_prerun.connect(close_old_connections)


@worker_init.connect
def load_before_forking(**signal: object) -> None:
    """The processes then share one copy, and no check waits for its language."""
    load_every_language()


@worker_process_init.connect
def keep_what_is_loaded(**signal: object) -> None:
    """So that no check waits while the garbage collector looks through it."""
    gc.freeze()
