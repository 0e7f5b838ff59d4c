"""The standalone site, with the empty round trip beside it."""

from contributions.standalone.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.server_empty"
CELERY_IMPORTS = [ROOT_URLCONF]
# The empty round trip has no page to poll, so a request waits until it is done.
PUBLISH_GATE_WAIT_SECONDS = 30
