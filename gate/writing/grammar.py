"""Which words go after which, told from their traits, so that an unknown word is judged too.

A word's traits are the word itself, its first and last letters and its length. Each common trait
has a vector for what it comes after and one for what it comes before, and a word has their sums.
The product of two neighbours' vectors is their affinity: the log of how much more often such
words meet in real text than in shuffled text. `benchmarks.writing_grammar` fits the vectors.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gate.text.runs import Indices
from gate.text.words import FIRST_BYTES, mix, octets
from gate.writing.counts import Floats
from gate.writing.layout import NO_SCRIPT, Layout

Traits: TypeAlias = NDArray[np.uint32]

FILE = Path(__file__).with_name("grammars.npz")
# The vectors are stored as whole numbers, this many to the unit.
STEPS = 16

# These have a single trait each. A pause is punctuation, or either end of the text.
PAUSE, _NUMBER, _OTHER_SCRIPT = (np.uint32(number << 24) for number in (1, 2, 3))
# So many letters from a word's start or, if negative, from its end.
_AFFIXES = np.array([1, 2, 3, -1, -2, -3, -4])[:, None]
_AFFIX_NUMBERS = 2 * np.arange(len(_AFFIXES))[:, None] + 1
_LONG_WORD = 10
_SLOT_BITS = 18


@dataclass(frozen=True)
class Grammar:
    traits: Traits
    """The commonest last. The first is 0, and stands for no trait and for any that is not here."""
    vectors: NDArray[np.int8]
    """For each trait: its vector as the first word of a pair, and as the second."""

    @cached_property
    def _slots(self) -> NDArray[np.uint16]:
        slots = np.zeros(1 << _SLOT_BITS, np.uint16)
        slots[self.traits >> (32 - _SLOT_BITS)] = np.arange(len(self.traits))
        return slots

    def rows(self, traits: Traits) -> NDArray[np.uint16]:
        """Where each trait is listed. Of two that want one slot, the rarer goes without."""
        rows = self._slots.take(traits >> (32 - _SLOT_BITS))
        rows[self.traits.take(rows) != traits] = 0
        return rows

    def affinities(self, traits: Traits, firsts: Indices, seconds: Indices) -> Floats:
        """Of pairs of words, each word given as a column of `traits`."""
        sums = self.vectors.take(self.rows(traits), axis=0).sum(axis=0, dtype=np.int16)
        leading, trailing = sums.astype(np.float32).transpose(1, 0, 2)
        products = np.einsum("ij,ij->i", leading[firsts], trailing[seconds])
        return np.asarray(products / STEPS**2, np.float64)


def grammar_of(code: str) -> Grammar | None:
    with np.load(FILE) as arrays:
        if f"{code}.traits" not in arrays:
            return None
        return Grammar(arrays[f"{code}.traits"], arrays[f"{code}.vectors"])


def traits_of(layout: Layout, at: Indices, script: int) -> Traits:
    """A column for each of the words `at` these places, and a last one for a pause."""
    words = layout.words
    starts, ends = words.bounds.take(at), words.bounds.take(at + 1)
    lengths = ends - starts
    sizes = np.minimum(abs(_AFFIXES), lengths)
    letters = octets(words.letters)[np.where(_AFFIXES < 0, ends - sizes, starts)]
    affixes = letters & FIRST_BYTES.take(sizes)
    kinds = (_AFFIX_NUMBERS + (sizes < lengths)).astype(np.uint64)

    traits = np.zeros((len(_AFFIXES) + 2, len(at) + 1), np.uint32)
    traits[0, :-1] = words.ids.take(at) >> 32
    traits[1, :-1] = np.minimum(lengths, _LONG_WORD) << 20
    traits[2:, :-1] = mix(affixes, kinds) >> 32
    scripts = layout.scripts.take(at)
    others = (scripts != script).nonzero()[0]
    traits[:, others] = 0
    traits[0, others] = np.where(scripts.take(others) == NO_SCRIPT, _NUMBER, _OTHER_SCRIPT)
    traits[0, -1] = PAUSE
    return traits
