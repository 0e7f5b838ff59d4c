"""The files of draft stability: the fixture that is scored, and the record that is kept."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gate.errors import InputError
from gate.files import plain_line_ends, read_json, read_text
from gate.stability.drafts import Label, Stability, require_sample_count
from gate.text.fields import require_storable

TITLE = "# Draft stability record"
# A smaller fall is within what two sets of samples of one prompt differ by.
DRIFT_FROM = 0.05

_DATA = re.compile(r"^```json[ \t]*\n(.*?)^```", re.MULTILINE | re.DOTALL)
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~]")


@dataclass(frozen=True, slots=True)
class Entry:
    """One paragraph of a fixture."""

    samples: Sequence[str] = ()
    prompt: str = ""
    legal: bool = False


@dataclass(frozen=True, slots=True)
class Earlier:
    """What a record says of one paragraph."""

    similarity: float
    verdict: Label
    divergent_claims: tuple[str, ...]


def read_fixture(path: Path) -> dict[str, Entry]:
    """Read `{"id": ["sample", ...]}`. A list may instead be an object with the keys of `Entry`."""
    data = read_json(path)
    if not isinstance(data, dict) or not data:
        raise InputError(f'{path} must be a JSON object like {{"paragraph id": ["sample", ...]}}.')
    entries = {}
    for name, value in data.items():
        require_storable(name, f"An id in {path}")
        given = value if isinstance(value, dict) else {"samples": value}
        match {"samples": [], "prompt": "", "legal": False} | given:
            case {
                "samples": list(samples),
                "prompt": str(prompt),
                "legal": bool(legal),
                **rest,
            } if not rest:
                entries[name] = Entry(samples, prompt, legal)
            case _:
                raise InputError(
                    f"{path}: {name!r} must be a list of samples, or an object with "
                    '"samples" (a list), "prompt" (a text) or "legal" (true or false).'
                )
    return entries


def first_samples(entries: Mapping[str, Entry], k: int | None) -> dict[str, Sequence[str]]:
    """The first `k` samples of each paragraph, or all of them."""
    if k is not None:
        require_sample_count(k)
        for name, entry in entries.items():
            if len(entry.samples) < k:
                raise InputError(
                    f"Paragraph {name!r} has {len(entry.samples)} samples, but k is {k}."
                )
    return {name: entry.samples[:k] for name, entry in entries.items()}


def is_record(path: Path) -> bool:
    """Whether a file is there and is a record."""
    return path.is_file() and TITLE.encode() in path.read_bytes()[:100]


def read_record(path: Path) -> dict[str, Earlier]:
    """The paragraphs of an earlier record."""
    try:
        return {
            row["id"]: Earlier(
                float(row["similarity"]), Label(row["verdict"]), tuple(row["divergent_claims"])
            )
            for row in json.loads(_DATA.findall(plain_line_ends(read_text(path)))[-1])
        }
    except InputError:
        raise
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{path} is not a stability record, or its data was edited.") from None


def drift(earlier: Earlier, now: Stability) -> str | None:
    """How a paragraph has become less stable since a record, if it has."""
    changes = []
    if round(earlier.similarity - now.similarity, 9) >= DRIFT_FROM:
        changes.append(f"similarity fell from {earlier.similarity:.2f} to {now.similarity:.2f}")
    if now.divergent_claims and not earlier.divergent_claims:
        changes.append("its claims now diverge")
    if list(Label).index(now.verdict) > list(Label).index(earlier.verdict):
        changes.append(f"the verdict was {earlier.verdict}")
    return "; ".join(changes) or None


def summarise(
    scores: Mapping[str, Stability], earlier: Mapping[str, Earlier]
) -> list[dict[str, Any]]:
    """One row for each paragraph, as data that `json.dumps` accepts."""
    return [
        {
            "id": name,
            "similarity": score.similarity,
            "divergent_claims": list(score.divergent_claims),
            "verdict": score.verdict.value,
            "task": score.task,
            "weak_evidence": list(score.weak_evidence),
            "drift": drift(earlier[name], score) if name in earlier else None,
        }
        for name, score in scores.items()
    ]


def notes(row: Mapping[str, Any]) -> list[str]:
    """What there is to say of a row, besides its verdict."""
    parts = {
        "Divergent claims": "; ".join(row["divergent_claims"]),
        "Weak evidence": ", ".join(row["weak_evidence"]),
        "Drift": row["drift"],
    }
    return [f"{title}: {text}." for title, text in parts.items() if text]


def render_record(
    rows: Sequence[Mapping[str, Any]],
    samples: Mapping[str, Sequence[str]],
    entries: Mapping[str, Entry],
    source: str,
) -> str:
    """The record as Markdown: a table for people, then the input and results for a rerun."""
    counts = sorted({len(texts) for texts in samples.values()})
    table = [
        [
            row["id"],
            f"{row['similarity']:.2f}",
            row["verdict"],
            " ".join([row["task"], *notes(row)]),
        ]
        for row in rows
    ]
    data = [
        {**row, "prompt": entries[row["id"]].prompt or None, "samples": samples[row["id"]]}
        for row in rows
    ]
    lines = [
        f"{TITLE}\n",
        f"- Input: {_escaped(source)}",
        f"- Samples of each paragraph: k = {' or '.join(map(str, counts))}\n",
        "| paragraph | similarity | verdict | what a person does |",
        "| --- | --- | --- | --- |",
        *(f"| {' | '.join(map(_escaped, cells))} |" for cells in table),
        "\n## Input and results\n",
        "A rerun reads this block to report drift.\n",
        f"```json\n{json.dumps(data, indent=2, ensure_ascii=False)}\n```\n",
    ]
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text))
