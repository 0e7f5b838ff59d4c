"""What a pack has counted in human text, and a batch of texts as that model sees it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gate.text.words import Ids, Indices, Mask
from gate.writing.counts import Floats
from gate.writing.trigrams import Trigrams
from gate.writing.vectors import Matrix, Vectors
from gate.writing.vocabulary import Vocabulary, stems
from gate.writing.windows import Windows

# A run of this many words that the pack has too was copied.
COPIED_WORDS = 8


@dataclass(frozen=True)
class Model:
    vocabulary: Vocabulary
    word_trigrams: Trigrams
    class_trigrams: Trigrams
    subjects: Vectors
    manners: Vectors
    runs: Ids
    """Every run of `COPIED_WORDS` words, in ascending order."""


@dataclass(frozen=True)
class Reading:
    """What several statistics need to know of each word, worked out once."""

    model: Model
    windows: Windows

    @cached_property
    def rows(self) -> Indices:
        return self.model.vocabulary.lexicon.rows(self.windows.words.ids)

    @cached_property
    def is_content(self) -> Mask:
        return self.model.vocabulary.is_content.take(self.rows)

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
