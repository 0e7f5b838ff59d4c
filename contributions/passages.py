"""Finding the passages that two texts share. The index that stores this is `services.reuse`."""

from collections.abc import Iterable, Mapping

import numpy as np

from gate.attribution.comparison import compare
from gate.attribution.origins import attribute
from gate.attribution.reading import REUSED, Reading, Source
from gate.text.markup import BLANK
from gate.text.runs import Ids, Mask, cover, runs_of
from gate.text.words import Words, ngrams, read
from gate.writing.counts import found_in

# Two texts that share this many words in a row share a fingerprint. Less is a quotation.
PASSAGE_WORDS = 15
# A passage may be spread over this many words, so that a few changes do not hide it.
PASSAGE_SPREAD = 20
# The words in a fingerprint. Unrelated texts share shorter runs, and small edits break longer ones.
RUN_WORDS = 7
# Only phrases this long count towards a passage: texts on one subject share most of their words.
PHRASE_WORDS = 3


def fingerprints(words: Words, known: Iterable[Source] = ()) -> list[int]:
    """The lowest run in every stretch of `PASSAGE_WORDS`, which keeps about one run in five.

    This is winnowing: the choice depends only on the stretch, wherever it is pasted. Runs that are
    in a `known` text are left out.
    """
    if len(words) < PASSAGE_WORDS:
        return []
    runs = ngrams(words.ids, RUN_WORDS)
    lowest = runs[: len(words) - PASSAGE_WORDS + 1].copy()
    for offset in range(1, PASSAGE_WORDS - RUN_WORDS + 1):
        np.minimum(lowest, runs[offset : offset + len(lowest)], out=lowest)
    # Signed, as databases store them. Sorted, so that two writers never wait for each other.
    return sorted({value - 2**63 for value in lowest[~_is_in(lowest, known, RUN_WORDS)].tolist()})


def shared(reading: Reading, source: Source) -> Mask:
    """The words that come from `source` and not from a draft."""
    return np.equal(attribute(compare(reading, [source])).origins, REUSED)


def verbatim(reading: Reading, source: Source) -> Mask:
    """The words in phrases that `source` has, and no draft. Far quicker than `shared`."""
    phrases = ngrams(reading.words.ids, PHRASE_WORDS)
    theirs = _is_in(phrases, [source], PHRASE_WORDS)
    starts = np.flatnonzero(theirs & ~_is_in(phrases, reading.drafts, PHRASE_WORDS))
    return cover(starts, starts + PHRASE_WORDS, len(reading.words))


def holds_a_passage(marked: Mask) -> bool:
    return bool(np.convolve(marked, np.ones(PASSAGE_SPREAD, np.intp)).max() >= PASSAGE_WORDS)


def stretches(words: Words, marked: Mask) -> list[str]:
    """Each run of marked words, as a reader sees it."""
    return [
        words.shown[words.starts[first] : words.ends[end - 1]].replace(BLANK, "")
        for first, end in zip(*runs_of(marked), strict=True)
    ]


def source_of(text: Mapping[str, str]) -> Source:
    return Source.read(REUSED, list(text.values()))


def words_of(text: Mapping[str, str], *, is_draft: bool = True) -> Words:
    """A text's words as the scorer reads them."""
    return read(list(text.values()), drafts=None if is_draft else ())


def _is_in(runs: Ids, texts: Iterable[Source], size: int) -> Mask:
    """Which of these runs of `size` words any of the texts has."""
    found = np.zeros(len(runs), np.bool_)
    for text in texts:
        found |= found_in(np.sort(ngrams(text.ids, size)), runs)
    return found
