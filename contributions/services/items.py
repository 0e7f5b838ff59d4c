"""Registering the host's things as items, and finding them again."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from contributions.errors import ConflictError
from contributions.models import Item
from contributions.models.items import ID_LENGTH, KIND_LENGTH
from contributions.services.validation import valid_name
from gate.errors import InputError

# More than any form has; without a limit, names alone could outgrow the limit on text.
MAX_FIELDS = 100


def register_item(
    target: Model | str,
    *,
    kind: str,
    author: AbstractBaseUser | AnonymousUser | str,
    fields: Sequence[str] = ("text",),
) -> Item:
    """The item for a saved row or an outside id, created on the first call."""
    wanted = _terms(kind, author, fields)
    item, _ = Item.objects.get_or_create(**_identity(target, kind), defaults=wanted)
    if any(getattr(item, name) != value for name, value in wanted.items()):
        raise ConflictError(
            "item_exists", f"{item} is already registered with another kind, author or fields."
        )
    return item


def follow_row(
    row: Model, *, kind: str, author: AbstractBaseUser | str, fields: Sequence[str]
) -> Item:
    """The item of a gated row. It follows the row to a new author, and the model to new fields."""
    wanted = _terms(kind, author, fields)
    item, _ = Item.objects.get_or_create(**_identity(row, kind), defaults=wanted)
    if changed := {name: value for name, value in wanted.items() if getattr(item, name) != value}:
        Item.objects.filter(pk=item.pk).update(**changed)
        item.refresh_from_db()
    return item


def item_for(target: Model | str, *, kind: str = "") -> Item:
    """The item of a row, or of an outside id of some kind."""
    try:
        return Item.objects.get(**_identity(target, kind))
    except Item.DoesNotExist:
        raise InputError(f"There is no item for {target!r}. Register it first.") from None


def lock(item: Item) -> None:
    """Bring the item up to date, and hold it so until the transaction ends."""
    item.refresh_from_db(from_queryset=Item.objects.select_for_update(no_key=True))


def _terms(
    kind: str, author: AbstractBaseUser | AnonymousUser | str, fields: Sequence[str]
) -> dict[str, Any]:
    return {
        "kind": valid_name(kind, "The kind", KIND_LENGTH),
        "field_names": _field_names(fields),
        **author_terms(author),
    }


def _identity(target: Model | str, kind: str) -> dict[str, Any]:
    if not isinstance(target, Model):
        return {
            "content_type": None,
            "kind": valid_name(kind, "The kind", KIND_LENGTH),
            "target_id": valid_name(target, "The outside id", ID_LENGTH),
        }
    if target.pk is None:
        raise InputError(f"Save the {target._meta.verbose_name} first: it has no primary key yet.")
    return {"content_type": ContentType.objects.get_for_model(target), "target_id": str(target.pk)}


def author_terms(author: AbstractBaseUser | AnonymousUser | str) -> dict[str, Any]:
    if isinstance(author, str):
        return {"author_id": None, "outside_author": valid_name(author, "The author", ID_LENGTH)}
    if getattr(author, "pk", None) is None:
        raise InputError("The author must be a saved user, or an outside id as a string.")
    return {"author_id": author.pk, "outside_author": ""}


def _field_names(fields: Sequence[str]) -> list[str]:
    if isinstance(fields, str) or not 0 < len(fields) == len(set(fields)) <= MAX_FIELDS:
        raise InputError(f"The fields must be a list of 1 to {MAX_FIELDS} different names.")
    return [valid_name(name, "A field's name", ID_LENGTH) for name in fields]
