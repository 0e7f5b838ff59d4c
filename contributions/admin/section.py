"""What every section shares: its permissions, its frame, and the kind that it shows."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_http_methods

from contributions.services import reviews
from contributions.services.policies import kinds

VIEW = "publish_gate.view_check"
REVIEW = "publish_gate.decide_review"
CHANGE_POLICY = "publish_gate.change_policy"

GET, POST = ("GET", "HEAD"), ("POST",)

TABS = {
    "daytotals": "Overview",
    "review": "Review queue",
    "check": "Checks",
    "policyversion": "Tuning",
}


class NoKindsError(Exception):
    """Nothing has been checked yet, so there is no kind to show."""


class Section(admin.ModelAdmin):  # type: ignore[type-arg]
    """One entry of the admin's index. It has the pages of `get_urls`, and none that edit a row."""

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": self.has_view_permission(request)}

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm(VIEW)

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """No page deletes. Django asks this before it deletes an account and all that it owns."""
        return True

    def route(
        self,
        pattern: str,
        view: Callable[..., HttpResponseBase],
        name: str,
        methods: Sequence[str] = GET,
        needs: str = VIEW,
    ) -> URLPattern:
        @require_http_methods(list(methods))
        def guarded(request: HttpRequest, **arguments: object) -> HttpResponseBase:
            if not request.user.has_perms({VIEW, needs}):
                raise PermissionDenied
            try:
                return view(request, **arguments)
            except NoKindsError:
                return self.page(request, "empty", "Nothing has been checked yet")

        url_name = f"publish_gate_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(guarded), name=url_name)

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        frame = {
            **self.admin_site.each_context(request),
            "is_nav_sidebar_enabled": False,
            "title": title,
            "tab": self.opts.model_name,
            "tabs": TABS,
            "kinds": kinds(),
            "waiting_count": reviews.waiting().count(),
        }
        request.current_app = self.admin_site.name
        return TemplateResponse(request, f"publish_gate/admin/{template}.html", frame | context)

    def url(self, name: str, *arguments: object, **query: str) -> str:
        """The address of any section's page, by a name such as `check_change`."""
        return reverse(
            f"admin:publish_gate_{name}",
            args=arguments,
            query=query,
            current_app=self.admin_site.name,
        )


def chosen_kind(request: HttpRequest) -> str:
    known = kinds()
    if not known:
        raise NoKindsError
    if (kind := request.GET.get("kind") or known[0]) not in known:
        raise Http404("There is no such kind of item.")
    return kind


def moderator(request: HttpRequest) -> AbstractBaseUser:
    assert isinstance(request.user, AbstractBaseUser)
    return request.user
