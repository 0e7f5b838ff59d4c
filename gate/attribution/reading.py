"""A text and its drafts, read once for everything that compares them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from gate.text.fields import Text, as_fields, each_as_fields
from gate.text.runs import Ids, Indices, Mask
from gate.text.words import Words, read
from gate.verdict import Origin

ORIGINS = tuple(Origin)
AUTHOR, DRAFT, PROMPT, REUSED, PADDING = range(len(ORIGINS))


@dataclass(frozen=True, slots=True)
class Source:
    """What is compared of some words. The rest of many long drafts is not held in memory."""

    origin: int
    ids: Ids
    letters: bytes
    bounds: Indices
    opens_sentence: Mask
    unseen: "Source | None" = None
    """With its markup, addresses and hidden text, which an editor can turn into visible words."""

    @classmethod
    def of(cls, origin: int, words: Words) -> Self:
        return cls(origin, words.ids, words.letters, words.bounds, words.opens_sentence)

    @classmethod
    def read(cls, origin: int, parts: Sequence[str], like: Words | None = None) -> Self:
        words = read(parts, like=like)
        source = cls.of(origin, words)
        if words.shown == "\n".join(parts):
            return source
        return replace(source, unseen=cls.of(origin, read(parts, markup=False, like=words)))


@dataclass(frozen=True, slots=True)
class Reading:
    fields: dict[str, str]
    words: Words
    draft_fields: list[dict[str, str]]
    drafts: list[Source]

    @classmethod
    def of(cls, text: Text, drafts: Iterable[Text]) -> Self:
        """Raises `InputError` for what is not text."""
        fields = as_fields(text)
        order = {name: position for position, name in enumerate(fields)}
        draft_fields = [
            dict(sorted(draft.items(), key=lambda field: order.get(field[0], len(order))))
            for draft in each_as_fields(drafts, "draft")
        ]
        words = _words(fields, draft_fields)
        sources = [Source.read(DRAFT, list(draft.values()), words) for draft in draft_fields]
        return cls(fields, words, draft_fields, sources)

    def with_text(self, fields: dict[str, str]) -> Self:
        """Another text with the same drafts."""
        return replace(self, fields=fields, words=_words(fields, self.draft_fields))


def _words(fields: dict[str, str], drafts: list[dict[str, str]]) -> Words:
    return read(list(fields.values()), drafts=[part for d in drafts for part in d.values()])
