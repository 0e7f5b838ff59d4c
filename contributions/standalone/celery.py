"""The standalone site's Celery app: `celery -A contributions.standalone worker`."""

from celery import Celery

from contributions.standalone.environment import use_standalone_settings

use_standalone_settings()

app = Celery("publish_gate")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
