"""What a pack has counted in human text, and a batch of texts as that model sees it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from gate.text.runs import Ids, Indices, Mask
from gate.writing.counts import Floats
from gate.writing.packaged import english_pairs
from gate.writing.trigrams import Trigrams
from gate.writing.vectors import Matrix, Vectors
from gate.writing.vocabulary import Vocabulary, stems
from gate.writing.windows import Windows

# A run of this many words that the pack has too was copied.
COPIED_WORDS = 8
# An unknown word after another is as bad as a known word in the wrong place.
_UNKNOWN_PAIR_GAIN = -1.5


@dataclass(frozen=True)
class Odds:
    """The weights of each statistic that is a log odds. Empty where there was too little to fit."""

    continuity: Floats = field(default_factory=lambda: np.zeros(0))
    """That sentences are one passage, and not drawn from several documents."""
    answering: Floats = field(default_factory=lambda: np.zeros(0))
    """That a text answers its own prompt, and not another."""
    adding: Floats = field(default_factory=lambda: np.zeros(0))
    """That a text is an answer, and not the prompt or its keywords handed back."""


def log_odds(weights: Floats, cues: Floats) -> Floats:
    """For each row of cues. The last weight is the constant."""
    return cues @ weights[:-1] + weights[-1] if len(weights) else np.full(len(cues), np.nan)


@dataclass(frozen=True)
class Model:
    vocabulary: Vocabulary
    word_trigrams: Trigrams
    class_trigrams: Trigrams
    subjects: Vectors
    manners: Vectors
    runs: Ids
    """Every run of `COPIED_WORDS` words, in ascending order."""
    odds: Odds = field(default_factory=Odds)


@dataclass(frozen=True)
class Batch:
    """What several statistics need to know of each word, worked out once."""

    model: Model
    windows: Windows

    @cached_property
    def rows(self) -> Indices:
        return self.model.vocabulary.lexicon.rows(self.windows.words.ids)

    @cached_property
    def is_known(self) -> Mask:
        return (self.rows < len(self.model.vocabulary.lexicon)) | self.windows.words.numeric

    @cached_property
    def is_content(self) -> Mask:
        return self.model.vocabulary.is_content.take(self.rows)

    @cached_property
    def class_gains(self) -> Floats:
        """For each word and then each sentence's end, what its context adds to its log chance."""
        classes = self.model.vocabulary.classes(self.windows.words, self.rows)
        return self.model.class_trigrams.gains(classes, self.windows.opens)

    @cached_property
    def word_gains(self) -> Floats:
        """The same for the words themselves. An unknown word is never the expected one."""
        tokens = self.model.vocabulary.tokens(self.windows.words, self.rows)
        gains = self.model.word_trigrams.gains(tokens, self.windows.opens)
        unknown = np.flatnonzero(~self.is_known)
        gains[unknown] = _UNKNOWN_PAIR_GAIN * (np.diff(unknown, prepend=-2) == 1)
        return gains

    @cached_property
    def affinities(self) -> Floats:
        """Of each word for the one before, from far more English than any pack has."""
        ids = self.windows.words.ids
        return english_pairs().affinity(np.roll(ids, 1), ids) * ~self.windows.opens

    @cached_property
    def stems(self) -> Ids:
        return stems(self.windows.words)

    @cached_property
    def idf(self) -> Floats:
        return self.model.vocabulary.idf(self.stems)

    @cached_property
    def text_of(self) -> Indices:
        return self.windows.text_of.take(self.windows.window_of)

    @cached_property
    def sentence_subjects(self) -> Matrix:
        """For each sentence, the IDF-weighted sum of its content words' vectors."""
        windows, content = self.windows, self.is_content
        return self.model.subjects.sums(
            windows.words.ids[content],
            windows.sentence_of[content],
            len(windows.firsts),
            self.idf[content].astype(np.float32),
        )
