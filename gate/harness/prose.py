"""Taking a text apart into words, sentences and paragraphs, in any script, for mutations."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise
from random import Random

import numpy as np

from gate.text.words import read

_SENTENCE_END = re.compile(r"[.!?؟।]+[\"'”’)]*\s+|[。！？]+[”’]?\s*|\n+|(?<=[ก-๛]) +(?=[ก-๛]{12})")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]")


def tokens(text: str) -> list[str]:
    """Gaps and words in turn: the words are `[1::2]`, and joining all gives the text back."""
    return list(_tokens(text))


@lru_cache(maxsize=64)
def _tokens(text: str) -> tuple[str, ...]:
    words = read(text, markup=False)
    edges = [0, *np.column_stack([words.starts, words.ends]).ravel().tolist(), len(text)]
    return tuple([text[start:end] for start, end in pairwise(edges)])


def words_in(text: str) -> list[str]:
    return tokens(text)[1::2]


def sentences(text: str) -> list[str]:
    """Sentences with the space that follows them."""
    edges = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(edges) if start < end]


def paragraphs(text: str) -> list[str]:
    """A text's paragraphs. One with a single paragraph is cut every second sentence."""
    found = [line for line in text.split("\n") if line.strip()]
    if len(found) > 1:
        return found
    parts = sentences(text)
    return ["".join(parts[start : start + 2]).strip() for start in range(0, len(parts), 2)]


def as_text(parts: Iterable[str]) -> str:
    return "\n\n".join(parts)


def space_of(text: str) -> str:
    """What stands between words in this text's script."""
    sample = text[:300]
    return "" if len(_UNSPACED.findall(sample)) * 2 > len(sample) else " "


def change_words(text: str, rng: Random, rate: float, change: Callable[[str], str]) -> str:
    """Apply `change` to about `rate` of the words."""
    parts = tokens(text)
    parts[1::2] = [change(word) if rng.random() < rate else word for word in parts[1::2]]
    return "".join(parts)


def insert_paragraph(text: str, rng: Random, paragraph: str) -> str:
    """Put a paragraph at the start, at the end, or between two others."""
    parts = paragraphs(text)
    parts.insert(rng.choice([0, len(parts), rng.randint(0, len(parts))]), paragraph)
    return as_text(parts)


def shuffled(parts: Iterable[str], rng: Random) -> list[str]:
    parts = list(parts)
    rng.shuffle(parts)
    return parts
