"""The one place that reads users' files: texts, JSON, and rows from a folder, JSON Lines or CSV."""

import csv
import io
import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gate.errors import InputError

if TYPE_CHECKING:
    from _csv import Reader

TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm")
SEPARATORS = ",;\t|"
# A spreadsheet's title and notes stand in the first few rows above its header.
HEADER_WITHIN = 20


@dataclass(frozen=True, slots=True)
class Row:
    """One record, with its column names in lower case, and where it stands for messages."""

    values: dict[str, Any]
    place: str

    def text(self, *names: str) -> str:
        """The text in the first of these columns that the row has."""
        name = next((name for name in names if name in self.values), None)
        if name is None:
            raise InputError(f"{self.place} has no {_either(names)}.")
        if not isinstance(value := self.values[name], str):
            raise InputError(f"{self.place}: {name!r} must be text, not {json.dumps(value)[:40]}.")
        return value


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with its line ends as they are."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not UTF-8 text (see byte {error.start}). If it is text, save it as UTF-8."
        ) from None
    if "\0" in text:
        raise InputError(
            f"{path} is not UTF-8 text (it holds NUL). If it is text, save it as UTF-8."
        )
    return text


def read_json(path: Path) -> Any:
    """A JSON file's data."""
    return _parse_json(read_text(path), str(path))


def read_rows(path: Path, *columns: str | Collection[str]) -> list[Row]:
    """The rows of a JSON Lines or CSV file, or one row with `id` and `text` per file of a folder.

    Each of `columns` is a name that a CSV header must have, or several of which it must have one.
    """
    if path.is_dir():
        rows = [
            Row({"id": str(f.relative_to(path)), "text": read_text(f)}, str(f))
            for f in _texts(path)
        ]
    elif (text := read_text(path)).lstrip().startswith(("{", "[")) and not _is_table(path):
        rows = list(_json_rows(text, path))
    else:
        rows = list(_csv_rows(text, path, [[c] if isinstance(c, str) else c for c in columns]))
    if not rows:
        what = f"{_either(TEXT_SUFFIXES)} files" if path.is_dir() else "rows"
        raise InputError(f"{path} has no {what}.")
    return rows


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def _texts(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in TEXT_SUFFIXES and file.is_file() and not file.name.startswith(".")
    )


def _parse_json(text: str, place: str) -> Any:
    def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        _refuse_repeats([key for key, _ in pairs], place)
        return dict(pairs)

    try:
        return json.loads(text, object_pairs_hook=no_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not valid JSON: {error}.") from None


def _json_rows(text: str, path: Path) -> Iterator[Row]:
    records: list[tuple[str, Any]]
    if text.lstrip().startswith("["):
        items = _parse_json(text, str(path))
        records = [(f"{path}, record {number}", item) for number, item in enumerate(items, 1)]
    else:
        # Not splitlines(), which also cuts at separators that a JSON string may hold.
        lines = enumerate(io.StringIO(text, newline=None), 1)
        places = [(f"{path}, line {number}", line) for number, line in lines if line.strip()]
        records = [(place, _parse_json(line, place)) for place, line in places]
    for place, record in records:
        if not isinstance(record, dict):
            raise InputError(f"{place} is not a JSON object.")
        names = [_name(key) for key in record]
        _refuse_repeats(names, place)
        yield Row(dict(zip(names, record.values(), strict=True)), place)


def _csv_rows(text: str, path: Path, columns: Sequence[Collection[str]]) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    separator, skipped, header = _find_header(text, path, columns)
    _refuse_repeats([name for name in header if name], f"{path}'s header")
    reader = _reader(text, separator, strict=True)
    try:
        for cells in islice(reader, skipped, None):
            place = f"{path}, line {reader.line_num}"
            if not "".join(cells).strip() or [_name(cell) for cell in cells] == header:
                continue
            if "".join(cells[len(header) :]).strip():
                raise InputError(
                    f"{place} has more cells than the header. Quote text that holds {separator!r}."
                )
            cells += [""] * (len(header) - len(cells))
            yield Row(
                {name: cell for name, cell in zip(header, cells, strict=False) if name}, place
            )
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num} has a stray quote: {error}.") from None


def _find_header(
    text: str, path: Path, columns: Sequence[Collection[str]]
) -> tuple[str, int, list[str]]:
    """The separator, the rows up to the header, and its names: the widest row with `columns`."""
    found = []
    for separator in SEPARATORS:
        reader = _reader(text, separator, strict=False)
        for count, cells in enumerate(islice(reader, HEADER_WITHIN), 1):
            names = [_name(cell) for cell in cells]
            if all(any(name in names for name in choices) for choices in columns):
                found.append((separator, count, names))
    if not found:
        wanted = " and ".join(_either(choices) for choices in columns)
        raise InputError(f"{path} is neither JSON Lines nor CSV with a header that has {wanted}.")
    return max(found, key=lambda header: (len(set(header[2]) - {""}), -header[1]))


def _reader(text: str, separator: str, *, strict: bool) -> "Reader":
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _name(cell: str) -> str:
    return "_".join(cell.casefold().replace("-", " ").split())


def _refuse_repeats(names: list[str], place: str) -> None:
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise InputError(f"{place} has {repeated!r} twice. Keep one.")


def _either(names: Collection[str]) -> str:
    return " or ".join(map(repr, names))
