from collections.abc import Callable
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse

View: TypeAlias = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"


def content_security_policy(get_response: View) -> View:
    """Forbid inline and outside scripts and styles. Django has this built in only from 6.0."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware
