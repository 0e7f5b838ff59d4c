"""Telling writing from a rearrangement of the sources' own words.

Writing keeps bringing in words that the sources lack, about as often as the sources do
themselves: by Good and Turing, as often as they have a word just once. Shuffled and garbled
sources do not. This needs no knowledge of the language.
"""

import numpy as np

from gate.attribution.comparison import Comparison
from gate.text.runs import count_in, first_seen
from gate.text.words import FIRST_BYTES, Indices, Mask

# Words that are judged together.
_WINDOW = 40
# Novelty is the number of new words over the number expected, with this many added to both, so
# that a stretch too short to tell is given to the author.
_DOUBT = 5
# A stretch needs less novelty the more the whole text has: amid much shuffling, a lucky stretch
# is to be expected. The two must add up to `_TOGETHER`, within these bounds for the stretch.
_TOGETHER = 1.15
_LEAST, _MOST = 0.4, 0.85
# Shorter words are a typo away from too many others to be called their variants.
_VARIANT_LETTERS = 5


def rearranged(comparison: Comparison, unplaced: Mask) -> Mask:
    """The words of `unplaced` that the sources have, where too few of those around them are new."""
    found = np.zeros(comparison.size, np.bool_)
    start, positions = comparison.start, unplaced.nonzero()[0]
    if not start or not len(positions):
        return found
    words = comparison.first.take(positions + start)
    if (words < start).all():
        return unplaced
    counts = comparison.counts
    alone = _without_variants(comparison, counts, words)
    expected = np.count_nonzero(alone & (counts == 1)) / start
    new = alone.take(words) & (words == positions + start)

    window = min(_WINDOW, len(new))
    begin = (np.arange(len(new)) - window // 2).clip(0, len(new) - window)
    local = (count_in(new, begin, begin + window) + _DOUBT) / (expected * window + _DOUBT)
    overall = (np.count_nonzero(new) + _DOUBT) / (expected * len(new) + _DOUBT)
    found[positions] = ~new & (local < min(max(_TOGETHER - overall, _LEAST), _MOST))
    return found


def _without_variants(comparison: Comparison, counts: Indices, words: Indices) -> Mask:
    """For each place, whether no other word of the sources is within a typo of the word there.

    Two words are that near when dropping a letter from either or both makes them begin alike.
    """
    wanted = counts > 0
    wanted[words] = True
    lengths = np.diff(comparison.bounds)
    distinct = (wanted & (lengths >= _VARIANT_LETTERS - 1)).nonzero()[0]
    heads = (
        comparison.openings.take(distinct) & FIRST_BYTES.take(lengths.take(distinct), mode="clip")
    )[:, None]
    keys = (heads & FIRST_BYTES[:8]) | (heads >> np.uint64(8) & ~FIRST_BYTES[:8])
    owners = distinct.take(first_seen(keys.ravel()) >> 3).reshape(keys.shape)
    near = (
        (owners != distinct[:, None])
        & (owners < comparison.start)
        & (keys > FIRST_BYTES[_VARIANT_LETTERS - 2])
    )
    variants = distinct.take(near.nonzero()[0])
    alone = np.ones(len(counts), np.bool_)
    alone[variants] = False
    alone[owners[near][variants < comparison.start]] = False
    return alone
