"""The pack file: a NumPy archive of plain arrays, named by the fields that lead to them."""

import zlib
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_origin, get_type_hints
from zipfile import BadZipFile

import numpy as np

from gate.errors import InputError
from gate.text.words import read

FORMAT = 1
# A pack holds ids and no words, so it is of use only while words fold to the ids that they did.
_PROBE = "Naïve l33t façade, Straße, ёлка, العربية, हिन्दी, ภาษาไทย, 漢字"

Part = TypeVar("Part")


def save(path: Path, contents: object) -> None:
    """Write a dataclass of arrays. A file that was there is replaced only by a whole new one."""
    arrays = {"format": FORMAT, "folding": read(_PROBE).ids, **dict(_flatten(contents, ""))}
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def load(path: Path, kind: type[Part], name: str = "") -> Part:
    """Read all that was saved, or only the field with this name."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            if (version := int(arrays["format"])) != FORMAT:
                raise InputError(
                    f"{path} is a pack of format {version}, but this release reads "
                    f"format {FORMAT}. Train it again."
                )
            if not np.array_equal(arrays["folding"], read(_PROBE).ids):
                raise InputError(
                    f"{path} is from a release that read words differently. Train it again."
                )
            part: Part = _restore(arrays, kind, name)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"The pack {path} cannot be read: {error.strerror}.") from None
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error):
        raise InputError(
            f"{path} is not a writing pack, or it is damaged. "
            "`publish-gate writing train` makes one."
        ) from None
    return part


def _flatten(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from _flatten(getattr(value, field.name), f"{name}.{field.name}".lstrip("."))
    else:
        yield name, np.asarray(value)


def _restore(arrays: Any, kind: Any, name: str) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind).items()
        return kind(
            **{
                field: _restore(arrays, hint, f"{name}.{field}".lstrip("."))
                for field, hint in hints
            }
        )
    if kind is str or get_origin(kind) is tuple:
        return (get_origin(kind) or kind)(arrays[name].tolist())
    return arrays[name]
