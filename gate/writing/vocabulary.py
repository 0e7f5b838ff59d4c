"""A pack's words: how common and how telling each one is, and its class."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from gate.text.runs import Ids, Indices, Mask
from gate.text.words import Words, mix, octets
from gate.writing.counts import Counts, Floats
from gate.writing.windows import Windows, repeats, within

# The commonest words are each a class of their own, and all the others are content words.
FUNCTION_WORDS = 150
# With one for any other ending, there are nine classes by ending.
_ENDINGS = 8
_ENDING_LETTERS = 2
_STEM_LETTERS = 5
_UNKNOWN, _NUMBER, _OTHER_ENDING = np.arange(1, 4, dtype=np.uint64)


@dataclass(frozen=True)
class Vocabulary:
    lexicon: Counts
    """The words seen twice."""
    stems: Counts
    """For each stem, the share of sentences that have it."""
    endings: Ids

    @classmethod
    def learn(cls, windows: Windows) -> Self:
        words = windows.words
        seen = Counts.of(words.ids)
        lexicon = seen.where(seen.values >= 2)
        content = ~np.isin(words.ids, lexicon.ids.take(lexicon.commonest[:FUNCTION_WORDS]))
        endings = Counts.of(_endings(words)[content & ~words.numeric])
        stemmed = stems(words)
        stemmed = stemmed[~repeats(within(windows.sentence_of, stemmed))]
        shares = Counts.of(stemmed, np.full(len(stemmed), 1 / len(windows.firsts)))
        return cls(lexicon, shares, endings.ids.take(endings.commonest[:_ENDINGS]))

    @cached_property
    def is_content(self) -> Mask:
        """For each row of the lexicon."""
        content = np.ones(len(self.lexicon) + 1, np.bool_)
        content[self.lexicon.commonest[:FUNCTION_WORDS]] = False
        return content

    @cached_property
    def _rarest(self) -> float:
        return float(self.stems.values[:-1].min())

    def idf(self, stemmed: Ids) -> Floats:
        """Each stem's inverse sentence frequency."""
        return -np.log(self.stems[stemmed] + self._rarest)

    def tokens(self, words: Words, rows: Indices) -> Ids:
        """The words, with one token for all numbers and one for all that the lexicon lacks."""
        known = np.where(rows < len(self.lexicon), words.ids, _UNKNOWN)
        return np.where(words.numeric, _NUMBER, known)

    def classes(self, words: Words, rows: Indices) -> Ids:
        endings = _endings(words)
        by_ending = np.where(np.isin(endings, self.endings), endings, _OTHER_ENDING)
        classes = np.where(self.is_content.take(rows), by_ending, words.ids)
        return np.where(words.numeric, _NUMBER, classes)


def stems(words: Words) -> Ids:
    """Each word's first letters, which most of its forms share."""
    return beginnings(words, _STEM_LETTERS, np.arange(len(words)))


def beginnings(words: Words, letters: int, at: Indices) -> Ids:
    """An id for the first few letters of the words `at` these places."""
    starts = words.bounds.take(at)
    return _letters(words, starts, np.minimum(words.bounds.take(at + 1) - starts, letters))


def _endings(words: Words) -> Ids:
    lengths = np.minimum(np.diff(words.bounds), _ENDING_LETTERS)
    return _letters(words, words.bounds[1:] - lengths, lengths)


def _letters(words: Words, starts: Indices, lengths: Indices) -> Ids:
    kept = octets(words.letters)[starts] << (64 - 8 * lengths).astype(np.uint64)
    return mix(kept >> np.uint64(8), lengths.astype(np.uint64))
