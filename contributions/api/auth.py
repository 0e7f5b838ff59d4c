"""Who is calling, and which items they may see. Endpoints reach items only through a `Caller`."""

from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.http import Http404, HttpRequest
from ninja.security import APIKeyCookie, HttpBearer

from contributions.models import Check, Item, PolicyVersion
from contributions.services import access
from contributions.services.policies import item_and_policy


@dataclass(frozen=True, slots=True)
class Caller:
    """`scope` holds the values that an item must have. Other items seem not to exist."""

    scope: dict[str, object]
    fetched: tuple[Item, PolicyVersion | None] | None = None
    """The item that the address names, where it came with the credentials."""

    def item(self, item_id: UUID) -> Item:
        return self.item_and_policy(item_id)[0]

    def item_and_policy(self, item_id: UUID) -> tuple[Item, PolicyVersion | None]:
        if self.fetched and self.fetched[0].pk == item_id:
            return self.fetched
        with suppress(Item.DoesNotExist):
            item, version = item_and_policy(item_id)
            if all(getattr(item, name) == value for name, value in self.scope.items()):
                return item, version
        raise Http404(f"There is no item {item_id}.")

    def check(self, check_id: UUID) -> Check:
        scope = {f"item__{lookup}": value for lookup, value in self.scope.items()}
        try:
            return Check.objects.select_related("item", "policy_version").get(pk=check_id, **scope)
        except Check.DoesNotExist:
            raise Http404(f"There is no check {check_id}.") from None


class Request(HttpRequest):
    auth: Caller


class HostKey(HttpBearer):
    """The host's server, which sees every item."""

    def authenticate(self, request: HttpRequest, token: str) -> Caller | None:
        named = request.resolver_match and request.resolver_match.kwargs.get("item_id")
        if named and token.startswith(access.KEY_MARK):
            with suppress(ValueError, Item.DoesNotExist):
                return Caller({}, access.item_for_key(token, UUID(str(named))))
        return Caller({}) if access.is_valid_key(token) else None


class ItemToken(HttpBearer):
    """A browser with a token for one item. A token that has expired is reported as such."""

    def authenticate(self, request: HttpRequest, token: str) -> Caller | None:
        try:
            return Caller({"pk": UUID(access.item_id_of(token))})
        except signing.SignatureExpired:
            raise
        except signing.BadSignature:
            return None


class AuthorSession(APIKeyCookie):
    """A signed-in author's browser. Ninja checks the CSRF token for cookies."""

    param_name = settings.SESSION_COOKIE_NAME

    def __call__(self, request: HttpRequest) -> Caller | None:
        # With no cookie there is nothing to forge, and a wrong key should not be blamed on CSRF.
        return super().__call__(request) if self.param_name in request.COOKIES else None

    def authenticate(self, request: HttpRequest, key: str | None) -> Caller | None:
        return Caller({"author_id": request.user.pk}) if request.user.is_authenticated else None


HOST = [HostKey()]
HOST_OR_AUTHOR = [*HOST, ItemToken(), AuthorSession()]
