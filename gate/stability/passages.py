"""A text as paragraphs, each with its shingles and claims, and the search for a counterpart."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby, pairwise

import numpy as np

from gate.stability.claims import Claim, find_claims
from gate.text.markup import BLANK
from gate.text.words import Words, ngrams, read

SHINGLE_WORDS = 2
# A word or shingle found in more paragraphs than this does not tell them apart. Leaving those out
# keeps the search linear.
MAX_PARAGRAPHS_PER_FEATURE = 16

PARAGRAPH_BREAK = re.compile(rf"\n(?:[ \t\r{BLANK}]*+\n)++|\u2029")
SENTENCE_BREAK = re.compile(rf"""(?<=[.!?…؟।])["'”’)*_{BLANK}]{{0,40}}+\s++|(?<=[。！？])""")


@dataclass(frozen=True, eq=False)
class Passage:
    """One paragraph, or one whole sample. Offsets are in `words.shown`."""

    words: Words
    first: int
    last: int
    """The passage has the words from `first` up to `last`."""
    ids: list[int]
    shingles: frozenset[int]
    claims: list[Claim]
    field: str = ""
    field_start: int = 0

    @cached_property
    def values(self) -> dict[tuple[str, str], Claim]:
        """Each distinct claim, as it is first worded."""
        values: dict[tuple[str, str], Claim] = {}
        for claim in self.claims:
            values.setdefault(claim.value, claim)
        return values

    @cached_property
    def features(self) -> frozenset[int]:
        return self.shingles.union(self.ids)

    def words_of(self, claim: Claim) -> tuple[int, int]:
        """The range of words that a claim takes up. It is empty for a URL."""
        first = int(self.words.ends.searchsorted(claim.start, "right"))
        return first, max(first, int(self.words.starts.searchsorted(claim.end)))


def read_whole(text: str) -> Passage:
    """A text as a single passage."""
    words = read(text)
    ids = words.ids.tolist()
    shingles = frozenset(ngrams(words.ids, SHINGLE_WORDS).tolist() or ids)
    return Passage(words, 0, len(ids), ids, shingles, find_claims(text, words.shown))


def read_paragraphs(fields: Mapping[str, str], words: Words | None = None) -> list[Passage]:
    """The paragraphs of a text that have words. `words` is its reading, if the caller has it."""
    words = read(list(fields.values())) if words is None else words
    ids, shingles = words.ids.tolist(), ngrams(words.ids, SHINGLE_WORDS).tolist()
    paragraphs = []
    for (field, text), offset in zip(fields.items(), words.part_starts.tolist(), strict=True):
        shown = words.shown[offset : offset + len(text)]
        # An address is blanked out in `shown`, so one on a line of its own is inside a break.
        cuts = np.array([0, *(gap.end() for gap in PARAGRAPH_BREAK.finditer(shown)), len(text)])
        bounds = pairwise(words.starts.searchsorted(cuts + offset).tolist())
        kept = [(cut, a, b) for cut, (a, b) in zip(cuts.tolist(), bounds, strict=False) if a < b]
        if not kept:
            continue
        starts = [cut for cut, _, _ in kept[1:]]
        claims: list[list[Claim]] = [[] for _ in kept]
        for claim in find_claims(text, shown):
            moved = replace(claim, start=claim.start + offset, end=claim.end + offset)
            claims[bisect_right(starts, claim.start)].append(moved)
        for (_, first, last), own in zip(kept, claims, strict=True):
            runs = frozenset(shingles[first : last - SHINGLE_WORDS + 1] or ids[first:last])
            paragraphs.append(
                Passage(words, first, last, ids[first:last], runs, own, field, offset)
            )
    return paragraphs


def jaccard(first: frozenset[int], second: frozenset[int]) -> float:
    """The share of two sets that is common to them. Two empty sets are the same."""
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if first or second else 1.0


class Index:
    """Finds which of some paragraphs is most like another."""

    def __init__(self, paragraphs: Sequence[Passage]) -> None:
        self._paragraphs = paragraphs
        self._sizes = [len(paragraph.features) for paragraph in paragraphs]
        self._holders = defaultdict(list)
        for number, paragraph in enumerate(paragraphs):
            for feature in paragraph.features:
                self._holders[feature].append(number)

    def closest(self, passage: Passage) -> Passage:
        """The paragraph that overlaps most. Of equals, the one nearest to the same place."""
        found = filter(None, map(self._holders.get, passage.features))
        telling = [numbers for numbers in found if len(numbers) <= MAX_PARAGRAPHS_PER_FEATURE]
        size, sizes = len(passage.features), self._sizes
        place = len(sizes) * passage.first // len(passage.words)
        ranked = [
            (shared / (size + sizes[number]), -abs(number - place), number)
            for number, shared in Counter(chain.from_iterable(telling)).items()
        ]
        return self._paragraphs[max(ranked)[-1] if ranked else place]


class Run:
    """One draft or sample, searchable field by field."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.paragraphs = read_paragraphs(fields)

    @cached_property
    def values(self) -> frozenset[tuple[str, str]]:
        """The value of every claim."""
        return frozenset(value for paragraph in self.paragraphs for value in paragraph.values)

    @cached_property
    def anywhere(self) -> Index:
        """An index of every field."""
        only = len(self._by_field) == 1
        return next(iter(self._by_field.values())) if only else Index(self.paragraphs)

    def counterpart(self, passage: Passage) -> Passage:
        """What this run wrote in place of a paragraph: from the same field, if it has that."""
        return (self._by_field.get(passage.field) or self.anywhere).closest(passage)

    def with_the_words_of(self, passage: Passage) -> Passage | None:
        """The paragraph of the same field that has just the same words, if there is one."""
        return self._by_words.get((passage.field, *passage.ids))

    @cached_property
    def _by_words(self) -> dict[tuple[object, ...], Passage]:
        return {(paragraph.field, *paragraph.ids): paragraph for paragraph in self.paragraphs}

    @cached_property
    def _by_field(self) -> dict[str, Index]:
        fields = groupby(self.paragraphs, key=lambda paragraph: paragraph.field)
        return {field: Index(list(paragraphs)) for field, paragraphs in fields}
