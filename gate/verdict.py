"""What a check returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self

from gate.reasons import Reason

# Raised whenever the same input could get other figures, so that stored checks stay explainable.
SCORER_VERSION = "3"


class Outcome(StrEnum):
    PASS = "pass"
    BLOCK = "block"
    REVIEW = "review"


class Origin(StrEnum):
    AUTHOR = "author"
    DRAFT = "draft"
    PROMPT = "prompt"
    REUSED = "reused"
    PADDING = "padding"


@dataclass(frozen=True, slots=True)
class Span:
    """A range of one field, in code points of the text as given. `field` is "" for a string."""

    start: int
    end: int
    origin: Origin
    field: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """Model wording that the author must edit or confirm. `id` is bound to the checked text."""

    id: str
    span: Span
    reason: Reason
    confirmed: bool = False


@dataclass(frozen=True, slots=True)
class Paragraph:
    """How stable one paragraph of the text was across samples."""

    start: int
    end: int
    field: str
    verdict: str
    similarity: float | None = None
    divergent_claims: tuple[str, ...] = ()
    weak_evidence: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """The outcome of a check, with the evidence for it."""

    outcome: Outcome
    contribution: float
    lcs: float
    total_words: int
    credited_words: int
    required_words: int
    needed_words: int
    """About how many more words of the author's own would meet the bar."""
    spans: tuple[Span, ...]
    reasons: tuple[Reason, ...]
    signals: Mapping[str, str]
    """Each signal's name, with "ran" or with why it did not."""
    questions: tuple[Question, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()
    scorer_version: str = SCORER_VERSION

    def to_dict(self) -> dict[str, Any]:
        """The verdict as data that `json.dumps` accepts."""
        # Written out, because `asdict` copies every value and takes several times as long.
        return {
            **{name: getattr(self, name) for name in self.__dataclass_fields__},
            "spans": tuple(
                {"start": span.start, "end": span.end, "origin": span.origin, "field": span.field}
                for span in self.spans
            ),
            "reasons": tuple(map(asdict, self.reasons)),
            "signals": dict(self.signals),
            "questions": tuple(map(asdict, self.questions)),
            "paragraphs": tuple(map(asdict, self.paragraphs)),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`."""
        parts: dict[str, Any] = {
            "outcome": Outcome(data["outcome"]),
            "spans": tuple(map(_span, data["spans"])),
            "reasons": tuple(Reason(**reason) for reason in data["reasons"]),
            "questions": tuple(
                Question(q["id"], _span(q["span"]), Reason(**q["reason"]), q["confirmed"])
                for q in data["questions"]
            ),
            "paragraphs": tuple(Paragraph(**_tupled(p)) for p in data["paragraphs"]),
        }
        return cls(**{**data, **parts})


def _span(data: Mapping[str, Any]) -> Span:
    return Span(data["start"], data["end"], Origin(data["origin"]), data["field"])


def _tupled(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}
