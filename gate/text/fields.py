"""A text as callers give it: one string, or several named fields."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from gate.errors import InputError, TooLongError

Text: TypeAlias = str | Mapping[str, str]

MAX_CHARACTERS = 200_000


def as_fields(text: Text, what: str = "The text") -> dict[str, str]:
    """A text's fields, once it is known to be storable and within the limit.

    A plain string is the single field "". `what` names the text in an error.
    """
    fields = {"": text} if isinstance(text, str) else text
    if not isinstance(fields, Mapping) or not all(
        isinstance(name, str) and isinstance(value, str) for name, value in fields.items()
    ):
        raise InputError(f"{what} must be a string, or a mapping of field names to strings.")
    if (length := sum(map(len, fields.values()))) > MAX_CHARACTERS:
        raise TooLongError(f"{what} has {length:,} characters. The limit is {MAX_CHARACTERS:,}.")
    for name, value in fields.items():
        require_storable(name, f"A field name of {what[0].lower()}{what[1:]}")
        require_storable(value, f"{what}, in the field {name!r}," if name else what)
    return dict(fields)


def each_as_fields(texts: Text | Iterable[Text], noun: str) -> list[dict[str, str]]:
    """The fields of each of several texts, or of the one that stands in their place."""
    if isinstance(texts, str | Mapping):
        texts = [texts]
    if not isinstance(texts, Iterable):
        raise InputError(f"Each {noun} must be a string, or a mapping of field names to strings.")
    return [as_fields(text, f"The {noun}") for text in texts]


def require_storable(value: str, what: str) -> None:
    """Refuse the two things that are not text: NUL and a lone surrogate."""
    if (position := value.find("\0")) >= 0:
        raise InputError(f"{what} has a NUL character at position {position}.")
    if not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError as error:
            raise InputError(f"{what} has a lone surrogate at position {error.start}.") from None
