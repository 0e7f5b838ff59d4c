"""Guarding a Django view's publish. This is the enforcement; the modal only gets there sooner."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from contributions import services
from contributions.errors import ConflictError, NotClearedError, RateLimitedError
from contributions.message import field_labels, render_check
from contributions.models import Item
from contributions.services import reviews
from gate.errors import InputError, TooLongError

CONFIRMED_FIELD = "publish_gate_confirmed"
APPEAL_FIELD = "publish_gate_appeal"
STATEMENT_FIELD = "publish_gate_statement"

_STATUSES: Mapping[type[InputError], HTTPStatus] = {
    TooLongError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    RateLimitedError: HTTPStatus.TOO_MANY_REQUESTS,
}


def guard_publish(
    request: HttpRequest,
    item: Item,
    publish: Callable[[dict[str, str]], HttpResponse],
    text: Mapping[str, str] | None = None,
) -> HttpResponse:
    """Call `publish` with the text if it passes. Otherwise answer with the message and the text.

    The text defaults to the item's fields as they were posted.
    """
    if text is None:
        text = {name: request.POST.get(name, "") for name in item.field_names}
    try:
        check = services.check_publish(item, text, confirmed=request.POST.getlist(CONFIRMED_FIELD))
        if APPEAL_FIELD in request.POST:
            # If it cannot be appealed, the check's own message says why.
            with suppress(ConflictError):
                reviews.appeal(check, request.POST.get(STATEMENT_FIELD, ""))
    except InputError as error:
        status = _STATUSES.get(type(error), HTTPStatus.BAD_REQUEST)
        return _page(request, item, text, _notice("error", str(error)), status)
    if not check.passed:
        return _page(request, item, text, render_check(check, as_page=True))
    with suppress(NotClearedError), services.publishing(item, text):
        return publish(dict(text))
    # A draft or a policy arrived in the moment since the check.
    return _page(request, item, text, _notice("failed"))


def _notice(state: str, detail: str = "") -> str:
    return render_to_string("publish_gate/message.html", {"state": state, "detail": detail})


def _page(
    request: HttpRequest,
    item: Item,
    text: Mapping[str, str],
    message: str,
    status: HTTPStatus = HTTPStatus.OK,
) -> HttpResponse:
    labels = field_labels(item)
    own = {*labels, CONFIRMED_FIELD, APPEAL_FIELD, STATEMENT_FIELD, "csrfmiddlewaretoken"}
    context = {
        "message": message,
        "fields": [(name, label, text.get(name, "")) for name, label in labels.items()],
        "carried": [(name, values) for name, values in request.POST.lists() if name not in own],
    }
    return render(request, "publish_gate/page.html", context, status=status)
