from django.db import transaction
from django.urls import URLPattern, path, re_path

from contributions import monitoring
from contributions.api import api, errors

patterns, application, namespace = api.urls
for pattern in patterns:
    assert isinstance(pattern, URLPattern)
    # Under ATOMIC_REQUESTS a check would be hidden from the workers until its request had ended.
    pattern.callback = transaction.non_atomic_requests(errors.refusing_in_json(pattern.callback))

urlpatterns = [
    path("health", monitoring.health),
    path("ready", monitoring.ready),
    path("metrics", monitoring.metrics),
    path("api/", (patterns, application, namespace)),
    re_path("^api/", errors.unknown_path),
]
