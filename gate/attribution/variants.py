"""Which words are within a typo of a source's word."""

import numpy as np

from gate.attribution.comparison import Comparison
from gate.text.runs import Indices, Mask, first_seen
from gate.text.words import FIRST_BYTES

# Shorter words are a typo away from too many others to be called their variants.
_LETTERS = 5


def originals(comparison: Comparison, unplaced: Mask) -> Indices:
    """For each word's first place, that of an earlier source word within a typo, or its own.

    Two words are that near when dropping a letter from either or both makes them begin alike. Of
    the text's words, only the `unplaced` are looked up.
    """
    wanted = comparison.counts > 0
    wanted[comparison.first[comparison.start :][unplaced]] = True
    lengths = np.diff(comparison.bounds)
    words = (wanted & (lengths >= _LETTERS - 1)).nonzero()[0]
    whole = FIRST_BYTES.take(lengths.take(words), mode="clip")
    heads = (comparison.openings.take(words) & whole)[:, None]
    keys = (heads & FIRST_BYTES[:8]) | (heads >> np.uint64(8) & ~FIRST_BYTES[:8])
    owners = words.take(first_seen(keys.ravel()) // 8).reshape(keys.shape)
    near = (owners < comparison.start) & (keys > FIRST_BYTES[_LETTERS - 2])
    found = np.arange(len(lengths))
    found[words] = np.where(near, owners, words[:, None]).min(axis=1)
    return found
