"""What is known of one language, from packages or from a pack."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from gate.text.runs import Ids
from gate.writing import packaged
from gate.writing.counts import Counts, Floats, Pairs
from gate.writing.filler import filler_shares
from gate.writing.grammar import Grammar, grammar_of
from gate.writing.scripts import HAN, Script
from gate.writing.spelling import Spelling

COMMON_WORDS = 500
# Enough words to learn a spelling from, and quick to learn from.
_SPELLING_WORDS = 10_000
# The share of a word that a dictionary lists and the frequency list does not.
_RAREST = 1e-7


@dataclass(frozen=True)
class Usage:
    """How a pack's text uses words, as far as the gate needs to know."""

    script: str
    lexicon: Counts
    spelling: Spelling
    pairs: Pairs


@dataclass(frozen=True, eq=False)
class Language:
    """A lexicon, and what else there is data for."""

    code: str
    script: Script
    lexicon: Counts
    """Each word's share of running text. Filler is listed too, at 0 unless it is a word."""
    filler: Counts
    spelling: Spelling | None
    own_pairs: Pairs | None = None
    """From a pack."""

    def shares_with_filler(self, ids: Ids) -> Floats:
        """Its filler is a language's own too: that is where it can be recognised."""
        rows = self.lexicon.rows(ids)
        return np.maximum(self.lexicon.values.take(rows), self.filler_by_row.take(rows))

    @cached_property
    def grammar(self) -> Grammar | None:
        return grammar_of(self.code)

    @cached_property
    def ranks(self) -> Floats:
        """For each row of the lexicon, how many words are commoner."""
        ranks = np.full(len(self.lexicon) + 1, float(len(self.lexicon)))
        ranks[self.lexicon.commonest] = np.arange(len(self.lexicon))
        return ranks

    @cached_property
    def rare_share(self) -> float:
        """The share of running text that is not the `COMMON_WORDS` commonest words."""
        return 1 - float(self.lexicon.values.take(self.lexicon.commonest[:COMMON_WORDS]).sum())

    @cached_property
    def filler_by_row(self) -> Floats:
        shares = np.zeros(len(self.lexicon) + 1)
        shares[self.lexicon.rows(self.filler.ids[:-1])] = self.filler.values[:-1]
        return shares


@cache
def packaged_language(code: str, script: Script) -> Language:
    """A language from the default data."""
    words, shares = packaged.word_list(code)
    filler = filler_shares(code, words, shares)
    rare = packaged.english_dictionary() if code == packaged.ENGLISH else words.ids[:0]
    lexicon = Counts.of(
        np.concatenate([words.ids, rare, filler.ids[:-1]]),
        np.concatenate([shares, np.full(len(rare), _RAREST), np.zeros(len(filler))]),
    )
    spelt = np.flatnonzero(~words.numeric[:_SPELLING_WORDS])
    spelling = None if script is HAN else Spelling.learn(words, script.keys, spelt)
    return Language(code, script, lexicon, filler, spelling)
