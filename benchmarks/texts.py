"""Drafts and edited texts of a given length, from the public evaluation data."""

import html
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.corpus import rows
from gate.harness.prose import sentences, tokens

LANGUAGES = ("en", "zh", "th")


def edited_pair(data: Path, language: str, length: int, seed: int = 0) -> tuple[str, str]:
    """A draft and an edit of it that runs through the whole text, each cut to `length`."""
    drafts, finals, size = [], [], 0
    for draft, final in _edits(data, language, Random(seed)):
        drafts.append(draft)
        finals.append(final)
        size += min(len(draft), len(final)) + 2
        if size >= length + 2:
            break
    return "\n\n".join(drafts)[:length], "\n\n".join(finals)[:length]


def as_html(text: str) -> str:
    """The text as a rich-text editor would send it, cut to the same length."""
    lines = (html.escape(line).partition(" ") for line in text.split("\n\n"))
    return "".join(f"<p><strong>{first}</strong> {rest}</p>" for first, _, rest in lines)[
        : len(text)
    ]


@cache
def _pairs(data: Path, language: str) -> list[tuple[str, str]]:
    if language == "en":
        pairs = list({row["draft"]: row["final"] for row in rows(data, "lamp")}.items())
    elif language == "zh":
        blocks = rows(data, "mlqe_pe_blocks")
        pairs = [(row["draft"], row["final"]) for row in blocks if row["language"] == "zh"]
    else:
        # There are no real edits in Thai, so every third sentence is replaced by another.
        articles = [
            row["text"] for row in rows(data, "xquad_wikipedia") if row["language"] == language
        ]
        lines = [line for article in articles for line in sentences(article)]
        kept, spare = lines[: len(lines) * 3 // 4], lines[len(lines) * 3 // 4 :]
        pairs = [
            ("".join(kept[3 * n : 3 * n + 3]), "".join([*kept[3 * n : 3 * n + 2], other]))
            for n, other in enumerate(spare)
        ]
    return pairs


@cache
def _rotated(data: Path, language: str, turn: int) -> list[tuple[str, str]]:
    """The same edits with each word replaced by another, for when the real ones run out."""
    pairs = _pairs(data, language)
    words = sorted({word for pair in pairs for text in pair for word in tokens(text)[1::2]})
    swap = dict(zip(words, words[turn * 97 :] + words[: turn * 97], strict=True))

    def rotate(text: str) -> str:
        return "".join(swap.get(part, part) for part in tokens(text))

    return [(rotate(draft), rotate(final)) for draft, final in pairs]


def _edits(data: Path, language: str, rng: Random) -> Iterator[tuple[str, str]]:
    for turn in count():
        pairs = _rotated(data, language, turn)
        yield from rng.sample(pairs, len(pairs))
