"""Telling writing from a rearrangement of the sources' own words.

Writing keeps bringing in words that the sources lack, about as often as the sources do
themselves: by Good and Turing, as often as they have a word just once. Shuffled and garbled
sources do not. This needs no knowledge of the language.
"""

from dataclasses import dataclass

import numpy as np

from gate.attribution.comparison import Comparison
from gate.text.runs import Indices, Mask, count_in

# Words that are judged together.
_WINDOW = 40
# Novelty is the number of new words over the number expected, with this many added to both, so
# that a stretch too short to tell is given to the author.
_DOUBT = 5
# A stretch needs less novelty the more the whole text has: amid much shuffling, a lucky stretch
# is to be expected. The two must add up to `_TOGETHER`, within these bounds for the stretch.
_TOGETHER = 1.15
_LEAST, _MOST = 0.4, 0.85
# Once a whole window has been found shuffled, the rest must be as new as the sources, and more.
_AMID_SHUFFLING = 1.1
# By Heaps' law, new words thin out as a text grows: as its length to the power of about minus this.
_THINNING = 0.35


@dataclass(frozen=True, slots=True)
class Novelty:
    rearranged: Mask
    """The words that the sources have, where too few of those around them are new."""
    supports: int
    """The most words of writing that could have brought so few new ones."""


def novelty(comparison: Comparison, unplaced: Mask, originals: Indices) -> Novelty:
    """Judge the words that have no place. `originals` is as `variants.originals` gives it."""
    found = np.zeros(comparison.size, np.bool_)
    start, positions = comparison.start, unplaced.nonzero()[0]
    if not start or not len(positions):
        return Novelty(found, comparison.size)
    words = comparison.first.take(positions + start)
    if (words < start).all():
        return Novelty(unplaced, 0)
    # A source's word with a typo is not new, and the sources' own variants count as one word.
    families = np.bincount(originals[:start], comparison.counts[:start])
    growth = 1 + len(positions) / (2 * start)
    expected = np.count_nonzero(families == 1) / start / growth**_THINNING
    new = originals.take(words) == positions + start

    window = min(_WINDOW, len(new))
    begin = (np.arange(len(new)) - window // 2).clip(0, len(new) - window)
    local = (count_in(new, begin, begin + window) + _DOUBT) / (expected * window + _DOUBT)
    overall = (np.count_nonzero(new) + _DOUBT) / (expected * len(new) + _DOUBT)
    stale = local < min(max(_TOGETHER - overall, _LEAST), _MOST)
    if np.count_nonzero(stale) >= _WINDOW:
        stale = local < _AMID_SHUFFLING
    found[positions] = stale & ~new
    supports = (np.count_nonzero(new) + 1) / (_LEAST * expected) if expected else comparison.size
    return Novelty(found, int(supports))
