"""The file that `gate_import` reads."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gate.errors import InputError
from gate.files import Row, read_rows
from gate.text.fields import Text

# What a spreadsheet makes of a whole number: "42.0", or "1.2E+15". Either would name another item.
REWRITTEN_NUMBER = re.compile(r"\d+[.,]0+|\d[.,]\d+E\+\d+")


def rows_by_id(path: Path) -> dict[str, list[Row]]:
    """Each item's rows, in the order of the file."""
    grouped: dict[str, list[Row]] = {}
    for row in read_rows(path, "id"):
        if not (item_id := _name(row, "id")):
            raise InputError(f"{row.place} has no 'id'.")
        grouped.setdefault(item_id, []).append(row)
    return grouped


def author_of(rows: Sequence[Row]) -> str:
    authors = {_name(row, "author") for row in rows} - {""}
    if len(authors) != 1:
        raise InputError(f"An item needs one 'author', and this has {len(authors)}.")
    return authors.pop()


def drafts_of(rows: Sequence[Row]) -> list[tuple[Text, str]]:
    """Each draft with its prompt."""
    if not any(name.partition(".")[0] == "draft" for row in rows for name in row.values):
        raise InputError("It has no 'draft'. Leave that empty for an item written by hand.")
    return [(draft, row.optional("prompt")) for row in rows if (draft := _text(row, "draft"))]


def text_of(rows: Sequence[Row]) -> Text | None:
    """The last public text that the rows give."""
    return next(filter(None, (_text(row, "text") for row in reversed(rows))), None)


def _name(row: Row, column: str) -> str:
    value = row.values.get(column)
    if value is None:
        return ""
    name = str(value) if type(value) is int else row.text(column).strip()
    if REWRITTEN_NUMBER.fullmatch(name):
        raise InputError(
            f"{row.place}: the {column} {name!r} looks rewritten. Export that column as text."
        )
    return name


def _text(row: Row, column: str) -> Text | None:
    """The column itself, or the fields in columns such as `draft.title`. None if it is blank."""
    prefix = f"{column}."
    value: Any = row.values.get(column) or {
        name.removeprefix(prefix): "" if part is None else part
        for name, part in row.values.items()
        if name.startswith(prefix)
    }
    parts = value.values() if isinstance(value, dict) else [value]
    if not all(isinstance(part, str) for part in parts):
        raise InputError(f"{column!r} must be text, or an object of texts.")
    return value if "".join(parts).strip() else None
