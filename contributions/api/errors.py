"""One shape for every error: `{"error": {"code": ..., "message": ...}}`."""

import logging
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.core.signing import SignatureExpired
from django.db import DataError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Schema
from ninja.errors import HttpError, ValidationError

from contributions.errors import ConflictError, RateLimitedError
from contributions.logs import without_message
from gate.errors import InputError, TooLongError
from gate.text.fields import MAX_CHARACTERS

logger = logging.getLogger(__name__)


class ErrorDetail(Schema):
    code: str
    message: str


class Error(Schema):
    error: ErrorDetail


ERRORS = {frozenset({400, 401, 403, 404, 409, 413, 422, 429, 500, 503}): Error}


def install(api: NinjaAPI) -> None:
    for replaced in (Exception, Http404, HttpError, ValidationError):
        api.add_exception_handler(replaced, _respond)  # type: ignore[arg-type]


def error_response(status: int, code: str, message: str) -> HttpResponse:
    return JsonResponse({"error": {"code": code, "message": message}}, status=status)


@csrf_exempt
def unknown_path(request: HttpRequest) -> HttpResponse:
    return error_response(404, "not_found", "The API has no such path.")


def refusing_in_json(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers a wrong method with a plain page, past all of its error handlers."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: object) -> HttpResponse:
        response = view(request, **arguments)
        if isinstance(response, HttpResponseNotAllowed):
            allowed = response["Allow"]
            response = error_response(405, "method_not_allowed", f"This path takes {allowed}.")
            response["Allow"] = allowed
        return response

    return wrapped


def _respond(request: HttpRequest, error: Exception) -> HttpResponse:
    match error:
        case RequestDataTooBig():
            limit = f"The request is too large. The limit is {MAX_CHARACTERS:,} characters."
            return error_response(413, "too_long", limit)
        case TooLongError():
            return error_response(413, "too_long", str(error))
        case RateLimitedError():
            response = error_response(429, "rate_limited", str(error))
            response["Retry-After"] = error.retry_after
            return response
        case SignatureExpired():
            return error_response(401, "token_expired", "The token has expired. Get another.")
        case InputError():
            return error_response(422, "invalid_input", str(error))
        case DataError() | OverflowError():
            logger.warning("%s raised %s", request.path, without_message(error))
            return error_response(422, "invalid_input", "A number or a time is out of range.")
        case ValidationError(errors=[first, *_]):
            # Ninja names the body twice: as a part of the request, and as the view's parameter.
            place = ".".join(map(str, first["loc"])).replace("body.body", "body", 1)
            return error_response(422, "invalid_input", f"{place}: {first['msg']}.")
        case ConflictError():
            return error_response(409, error.code, str(error))
        case Http404():
            return error_response(404, "not_found", str(error))
        case ObjectDoesNotExist():
            return error_response(404, "not_found", "It was deleted a moment ago.")
        case HttpError():
            code = HTTPStatus(error.status_code).name.lower()
            return error_response(error.status_code, code, str(error))
        case OperationalError() | InterfaceError():
            logger.error("The database is unavailable: %s", error)
            return error_response(503, "unavailable", "The database is unavailable. Try again.")
    logger.error("%s raised %s", request.path, without_message(error))
    return error_response(500, "fault", "Something went wrong on the server. Try again.")
