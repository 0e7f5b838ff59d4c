"""The one place that reads users' files: texts, JSON, and rows from a folder, JSON Lines or CSV."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gate.errors import InputError

if TYPE_CHECKING:
    from _csv import Reader

TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm")
TABLE_SUFFIXES = (".csv", ".tsv")
SEPARATORS = ",;\t|"
# A spreadsheet's title and notes stand in the first few rows above its header.
HEADER_WITHIN = 20

# Data that was copied from a chat or a guide, with the code block around it.
_FENCED = re.compile(r"\s*+```\w*+(\r?\n.*\n)```\s*+", re.DOTALL)
_JSON_START = re.compile(r"\s*+(?:(?://|#).*+\s*+)?[\[{]")
_NOT_SPACE = re.compile(r"\S")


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

    def optional(self, name: str) -> str:
        """The text in a column that may be missing, empty or null."""
        return self.text(name) if self.values.get(name) else ""


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with its line ends as they are."""
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def decode(content: bytes, name: str) -> str:
    """The text of a file that is already in memory, such as an upload."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        sign = f"see byte {error.start}"
    else:
        if "\0" in text:
            sign = "it holds NUL"
        elif text.startswith("{\\rtf"):
            sign = "it is RTF"
        else:
            return text
    raise InputError(f"{name} is not UTF-8 text ({sign}). Export or save it as UTF-8 text or CSV.")


def plain_line_ends(text: str) -> str:
    """The text with LF for each CRLF and CR."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_json(path: Path) -> Any:
    """A JSON file's data."""
    return parse_json(read_text(path), str(path))


def parse_json(text: str, name: str) -> Any:
    """The one value of a JSON text."""
    values = [value for _, value in _json_values(_unfenced(text), name)]
    if len(values) != 1:
        raise InputError(f"{name} must hold one JSON value, and it has {len(values) or 'none'}.")
    return values[0]


def read_rows(path: Path, *columns: str | Collection[str]) -> list[Row]:
    """The rows of a JSON Lines or CSV file, or one row with `id` and `text` per file of a folder.

    Each of `columns` is a name that a CSV header must have, or several of which it must have one.
    """
    if path.is_dir():
        rows = [
            Row({"id": str(f.relative_to(path)), "text": read_text(f)}, str(f))
            for f in _texts(path)
        ]
    elif _is_json(path, text := _unfenced(read_text(path))):
        rows = list(_json_rows(text, path))
    else:
        rows = list(_csv_rows(text, path, [[c] if isinstance(c, str) else c for c in columns]))
    if not rows:
        what = f"{_either(TEXT_SUFFIXES)} files" if path.is_dir() else "rows"
        raise InputError(f"{path} has no {what}.")
    return rows


def _is_json(path: Path, text: str) -> bool:
    """JSON under a comment counts, so that the error names that line and not a missing header."""
    return path.suffix.lower() not in TABLE_SUFFIXES and bool(_JSON_START.match(text))


def _unfenced(text: str) -> str:
    return fenced[1] if (fenced := _FENCED.fullmatch(text)) else text


def _texts(folder: Path) -> list[Path]:
    """Hidden files and folders are left out: editors keep their old copies there."""
    return sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in TEXT_SUFFIXES
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )


def _json_values(text: str, name: str) -> Iterator[tuple[str, Any]]:
    """Each value with its place, whether it has a line to itself or is spread over several."""

    def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        _refuse_repeats([key for key, _ in pairs], place)
        return dict(pairs)

    decoder, text = json.JSONDecoder(object_pairs_hook=no_repeats), plain_line_ends(text)
    line, start, end = 1, 0, 0
    while more := _NOT_SPACE.search(text, end):
        line, start = line + text.count("\n", start, more.start()), more.start()
        place = f"{name}, line {line}"
        try:
            value, end = decoder.raw_decode(text, start)
        except InputError:
            raise
        except json.JSONDecodeError as error:
            start_note = f", in the value that starts on line {line}" if error.lineno > line else ""
            raise InputError(
                f"{name}, line {error.lineno} is not valid JSON: {error.msg} "
                f"(column {error.colno}{start_note})."
            ) from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place} is not valid JSON: {error}.") from None
        yield place, value


def _json_rows(text: str, path: Path) -> Iterator[Row]:
    records = list(_json_values(text, str(path)))
    match records:
        case [(_, list(items))]:
            records = [(f"{path}, record {number}", item) for number, item in enumerate(items, 1)]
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
        hint = (
            " If it is one text, name its folder." if path.suffix.lower() in TEXT_SUFFIXES else ""
        )
        raise InputError(
            f"{path} is neither JSON Lines nor CSV with a header that has {wanted}.{hint}"
        )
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
