"""A pack: all that was learnt from a platform's own human text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from gate.writing import archive
from gate.writing.language import Usage
from gate.writing.model import Model
from gate.writing.reference import Reference


@dataclass(frozen=True)
class Pack:
    model: Model
    reference: Reference
    usage: Usage
    """The small part that the gate reads."""

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return archive.load(Path(path), cls)

    def save(self, path: str | Path) -> None:
        archive.save(Path(path), self)
