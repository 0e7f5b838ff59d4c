"""What a load balancer and Prometheus ask for."""

from http import HTTPStatus

from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from contributions.api.auth import HostKey
from contributions.services.diagnosis import is_migrated
from contributions.services.metrics import Metrics

NO_DATABASE = "The database is unavailable."


@transaction.non_atomic_requests
@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """The process answers. It asks nothing of the database, which a restart would not mend."""
    return _plain("ok")


@transaction.non_atomic_requests
@never_cache
@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    """It can decide a check, which takes the database but no broker and no worker."""
    try:
        if is_migrated():
            return _plain("ok")
    except Error:
        return _plain(NO_DATABASE, HTTPStatus.SERVICE_UNAVAILABLE)
    return _plain("The database is not migrated.", HTTPStatus.SERVICE_UNAVAILABLE)


@transaction.non_atomic_requests
@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    try:
        if HostKey()(request):
            return HttpResponse(generate_latest(Metrics()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
    except Error:
        return _plain(NO_DATABASE, HTTPStatus.SERVICE_UNAVAILABLE)
    response = _plain("Send an API key as a bearer token.", HTTPStatus.UNAUTHORIZED)
    response["WWW-Authenticate"] = "Bearer"
    return response


def _plain(text: str, status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain", status=status)
