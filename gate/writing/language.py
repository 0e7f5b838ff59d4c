"""What is known of one language, whether from packages or from a pack."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from gate.text.words import Ids, Mask, read
from gate.writing import packaged
from gate.writing.counts import Counts, Floats, Pairs
from gate.writing.filler import ciphered_words, filler_words
from gate.writing.scripts import HAN, Script
from gate.writing.spelling import Spelling

# Enough words to learn a spelling from, and quick to learn from.
_SPELLING_WORDS = 10_000
_CIPHERED_WORDS = 1000
# The share of a word that a dictionary lists and the frequency list does not.
_RAREST = 1e-7


@dataclass(frozen=True)
class Language:
    """A lexicon, and what else there is data for."""

    name: str
    script: Script
    lexicon: Counts
    """Each word's share of running text."""
    spelling: Spelling | None
    filler: Ids
    has_pairs: bool = False

    @property
    def pairs(self) -> Pairs | None:
        return packaged.english_pairs() if self.has_pairs else None

    @cached_property
    def depths(self) -> Floats:
        """For each row of the lexicon, the share of running text that commoner words make up."""
        order = self.lexicon.commonest
        shares = self.lexicon.values.take(order)
        depths = np.ones(len(self.lexicon) + 1)
        depths[order] = shares.cumsum() - shares
        return depths

    @cached_property
    def is_filler(self) -> Mask:
        """For each row of the lexicon."""
        marks = np.zeros(len(self.lexicon) + 1, np.bool_)
        marks[self.lexicon.rows(self.filler)] = True
        return marks


@cache
def packaged_language(code: str, script: Script) -> Language:
    """A language from the default data."""
    words, weights = packaged.word_list(code)
    listed = Counts.of(words.ids, weights / weights.sum())
    common = zip(words.starts[:_CIPHERED_WORDS], words.ends, strict=False)
    ciphered = read(ciphered_words([words.shown[start:end] for start, end in common]), markup=False)
    filler = np.append(
        read(filler_words(code), markup=False).ids, ciphered.ids[listed[ciphered.ids] < 1e-5]
    )
    rare = (
        np.append(filler, packaged.english_dictionary().ids[:-1])
        if code == packaged.ENGLISH
        else filler
    )
    lexicon = Counts.of(
        np.append(listed.ids[:-1], rare), np.append(listed.values[:-1], np.full(len(rare), _RAREST))
    )
    spelt = np.flatnonzero(~words.numeric[:_SPELLING_WORDS])
    spelling = None if script is HAN else Spelling.learn(words, script.keys, spelt)
    return Language(code, script, lexicon, spelling, filler, code == packaged.ENGLISH)


@dataclass(frozen=True)
class Usage:
    """How a pack's text uses words, as far as the gate needs to know."""

    script: str
    lexicon: Counts
    spelling: Spelling
    pairs: Pairs
