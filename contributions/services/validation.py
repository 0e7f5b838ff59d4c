"""Input is validated here, once, so that every database and every caller behaves alike."""

import hashlib
import json
from collections.abc import Mapping

from contributions.models import Item
from gate.errors import InputError
from gate.text.fields import Text, as_fields, require_storable


def valid_name(value: str, what: str, max_length: int) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= max_length:
        raise InputError(f"{what} must be a string of 1 to {max_length} characters.")
    require_storable(value, what)
    return value


def some_fields(item: Item, text: Text, what: str) -> dict[str, str]:
    """A text for any of the item's fields. A plain string is for the first."""
    fields = as_fields({item.field_names[0]: text} if isinstance(text, str) else text, what)
    if unknown := fields.keys() - item.field_names:
        raise InputError(f"{what} has the unknown field {min(unknown)!r}. {_listing(item)}")
    return fields


def all_fields(item: Item, text: Text) -> dict[str, str]:
    """A text to publish. A field that was left out would go public unchecked."""
    fields = some_fields(item, text, "The text")
    if missing := item.field_names - fields.keys():
        raise InputError(f"The text lacks the field {min(missing)!r}. {_listing(item)}")
    return fields


def in_order(item: Item, fields: Mapping[str, str]) -> dict[str, str]:
    """Stored fields in the item's order, which PostgreSQL's JSON does not keep."""
    return {name: fields[name] for name in item.field_names if name in fields}


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _listing(item: Item) -> str:
    return f"The item's fields: {', '.join(item.field_names)}."
