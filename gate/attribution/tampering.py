"""Signs that the model's words were put through a program.

People leave the spelling of what they keep alone, and move whole sentences. Among the signs that
they do leave, none comes near these shares.
"""

import numpy as np

from gate.attribution.comparison import Comparison
from gate.attribution.matches import NOWHERE
from gate.text.runs import Indices

# Of the words taken from a source: the fewest, and the least share, that are respelt or respaced.
_ALTERED_WORDS, _ALTERED_SHARE = 12, 0.09
# The same for seams: leaps in mid-sentence, of more than so many words in the source.
_SEAMS, _SEAM_SHARE = 3, 0.03
_LEAP_WORDS, _SEAM_WORDS = 12, 3


def tampered(comparison: Comparison, places: Indices) -> bool:
    """Whether the words that were taken are widely misspelt, or chopped up and put in new order."""
    # What a text takes from itself is its author's own phrases again, inflected and moved at will.
    words = ((places != NOWHERE) & (places < comparison.start)).nonzero()[0]
    theirs, ours = places.take(words), words + comparison.start
    altered = np.count_nonzero(comparison.first.take(theirs) != comparison.first.take(ours))
    steps = np.diff(ours)
    leaps = (abs(np.diff(theirs) - steps) > _LEAP_WORDS) & (steps <= _SEAM_WORDS)
    seams = np.count_nonzero(leaps & ~comparison.opens_sentence.take(ours[1:]))
    return bool(
        altered >= max(_ALTERED_WORDS, _ALTERED_SHARE * len(words))
        or seams >= max(_SEAMS, _SEAM_SHARE * len(words))
    )
