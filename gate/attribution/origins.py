"""Who wrote each word of a text."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gate.attribution.comparison import AUTHOR, Comparison
from gate.attribution.matches import NOWHERE, copied, disguised, kept
from gate.text.runs import cover, runs_of
from gate.text.words import Indices, Mask

# Two people who write on one subject share phrases about this long without copying.
_PHRASE_LETTERS = 28
# A shared phrase is the author's when this many times its words are new around it.
_SURROUNDING = 3


@dataclass(frozen=True, slots=True)
class Attribution:
    """One value for each word of the text."""

    origins: NDArray[np.uint8]
    places: Indices
    """Where the word was also found, even if only as a common phrase, or `NOWHERE`."""
    lcs: float
    """The share of words outside the LCS with the nearest draft."""


def attribute(comparison: Comparison) -> Attribution:
    """Give each word the origin of the place that it was taken from, or else to the author."""
    places, longest = kept(comparison)
    places = np.where(places == NOWHERE, copied(comparison), places)
    places = np.where(places == NOWHERE, disguised(comparison, places), places)
    origins = comparison.origin_at(places)
    origins[(places == NOWHERE) | _common_phrases(comparison, places != NOWHERE)] = AUTHOR
    return Attribution(origins, places, 1 - longest / comparison.size)


def _common_phrases(comparison: Comparison, matched: Mask) -> Mask:
    """Short matches in the middle of the author's own writing."""
    starts, ends = runs_of(matched)
    bounds = comparison.bounds[comparison.start :]
    gaps = np.append(starts, len(matched)) - np.append(0, ends)
    before, after, sizes = gaps[:-1], gaps[1:], ends - starts
    common = (bounds.take(ends) - bounds.take(starts) <= _PHRASE_LETTERS) & (
        before + after >= _SURROUNDING * sizes + 2
    )
    return cover(starts[common], ends[common], len(matched))
