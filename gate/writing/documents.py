"""Texts as the writing score takes them, and the files that hold them."""

from dataclasses import dataclass
from pathlib import Path

from gate.files import TEXT_SUFFIXES, Row, read_rows, read_text


@dataclass(frozen=True, slots=True)
class Document:
    """A text. With a prompt it is scored in the prompted form, and without in the open form."""

    text: str
    prompt: str = ""
    genre: str = ""
    id: str = ""


def read_documents(path: Path) -> list[Document]:
    """One text file, a folder of them, or JSON Lines or CSV with the fields of `Document`."""
    if path.suffix.lower() in TEXT_SUFFIXES and not path.is_dir():
        return [Document(read_text(path), id=path.name)]
    return [
        Document(
            row.text("text"),
            _optional(row, "prompt"),
            _optional(row, "genre").strip().casefold(),
            _id(row, number),
        )
        for number, row in enumerate(read_rows(path, "text"), 1)
    ]


def _optional(row: Row, name: str) -> str:
    return "" if row.values.get(name) is None else row.text(name)


def _id(row: Row, number: int) -> str:
    return str(number if row.values.get("id") in (None, "") else row.values["id"])
