"""Keys for the host's server, and tokens for an author's browser."""

import secrets
from datetime import datetime, timedelta
from uuid import UUID

from django.core import signing
from django.utils import timezone

from contributions.conf import conf
from contributions.models import ApiKey, Item, PolicyVersion
from contributions.models.access import KEY_NAME_LENGTH
from contributions.services import sql
from contributions.services.policies import item_and_policy
from contributions.services.validation import digest, valid_name
from gate.errors import InputError

KEY_MARK = "pgk_"
TOKEN_SALT = "publish_gate.item_token"

_LIVE_KEY = "SELECT 1 FROM publish_gate_apikey WHERE digest = %(digest)s AND revoked_at IS NULL"


def create_key(name: str) -> str:
    """A new key. It cannot be shown again. Being random, it needs no slow hash."""
    prefix = KEY_MARK + secrets.token_hex(4)
    key = f"{prefix}_{secrets.token_urlsafe(32)}"
    name = valid_name(name, "The key's name", KEY_NAME_LENGTH)
    ApiKey.objects.create(name=name, prefix=prefix, digest=digest(key))
    return key


def revoke_key(prefix: str) -> None:
    keys = ApiKey.objects.filter(prefix=prefix)
    if not keys.exists():
        raise InputError("No key has that prefix.")
    keys.filter(revoked_at=None).update(revoked_at=timezone.now())


def is_valid_key(key: str) -> bool:
    return key.startswith(KEY_MARK) and bool(sql.run(_LIVE_KEY, digest=digest(key)))


def item_for_key(key: str, item_id: UUID) -> tuple[Item, PolicyVersion | None]:
    """`item_and_policy` if the key is valid, in the one query."""
    return item_and_policy(item_id, f"EXISTS ({_LIVE_KEY})", digest=digest(key))


def issue_token(item: Item) -> tuple[str, datetime]:
    """A token that lets a browser act as the author of this one item, and when it expires."""
    expires_at = timezone.now().replace(microsecond=0) + timedelta(seconds=conf.TOKEN_SECONDS)
    return signing.TimestampSigner(salt=TOKEN_SALT).sign(str(item.pk)), expires_at


def item_id_of(token: str) -> str:
    """Raises `BadSignature`, or its subclass `SignatureExpired`."""
    return signing.TimestampSigner(salt=TOKEN_SALT).unsign(token, max_age=conf.TOKEN_SECONDS)
