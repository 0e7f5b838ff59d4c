"""Who wrote each word of a text."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gate.attribution.comparison import Comparison
from gate.attribution.matches import (
    CHAIN_STEP,
    NOWHERE,
    continued,
    copied,
    disguised,
    kept,
    paired,
    traced,
)
from gate.attribution.novelty import novelty
from gate.attribution.reading import AUTHOR
from gate.attribution.tampering import tampered
from gate.attribution.variants import originals
from gate.text.runs import Indices, Mask, cover

# Rounds of the search for disguise: the words in a piece, and the share of its letters that a
# source must have. Unrelated pieces of one language share under half, and a typo in each word
# leaves over three quarters. The later rounds doubt less, and run only if the first finds much.
_ROUNDS = ((4, 0.72), (12, 0.6), (4, 0.6))
_GARBLED_SHARE, _GARBLED_WORDS = 0.3, 15
# Two people who write on one subject share phrases about this long without copying.
_PHRASE_LETTERS = 28
# A shared phrase is the author's when over this many times its words are new around it.
_SURROUNDING = 2
# A match this short says nothing, even in its right place, next to this many new words.
_STRAY_LETTERS, _STRAY_BESIDE = 7, 10


@dataclass(frozen=True, slots=True)
class Attribution:
    """One value for each word of the text."""

    origins: NDArray[np.uint8]
    places: Indices
    """Where the word was taken from, or `NOWHERE`."""
    phrases: Mask
    """The author's words that a source has too, in a common phrase or by chance."""
    garbled: bool
    """Whether much of what looked new was a source, disguised or shuffled."""
    tampered: bool
    """Whether that, or anything else, shows that the sources were put through a program."""
    most_credit: int
    """The most words that the text's new words can vouch for."""
    lcs: float
    """The share of words outside the LCS with the nearest draft."""
    nearest: int | None
    """Which draft that is, if there is any."""


def attribute(comparison: Comparison) -> Attribution:
    """Give each word the origin of the place that it was taken from, or else to the author."""
    places, sizes = kept(comparison)
    lcs = 1 - max(sizes, default=0) / comparison.size
    nearest = sizes.index(max(sizes)) if sizes else None
    if (places != NOWHERE).all():
        none = np.zeros(comparison.size, np.bool_)
        return Attribution(
            comparison.origin_at(places), places, none, False, False, 0, lcs, nearest
        )
    places = np.where(places == NOWHERE, copied(comparison), places)
    variants = originals(comparison, places == NOWHERE)
    places = np.maximum(places, paired(comparison, places, variants))
    places = np.maximum(places, continued(comparison, places))
    found = traced(comparison, places)
    places, garbled = np.maximum(places, found), bool((found != NOWHERE).any())
    for size, likeness in _ROUNDS:
        found = disguised(comparison, places, size, likeness)
        enough = max(_GARBLED_SHARE * np.count_nonzero(places == NOWHERE), _GARBLED_WORDS)
        places = np.maximum(places, found)
        garbled |= bool(np.count_nonzero(found != NOWHERE) >= enough)
        if not garbled:
            break
    newness = novelty(comparison, places == NOWHERE, variants)
    shuffled = newness.rearranged
    garbled |= bool(np.count_nonzero(shuffled) >= _GARBLED_WORDS)
    matched = places != NOWHERE
    if not garbled:
        places[_common_phrases(comparison, places, shuffled)] = NOWHERE
        places[_strays(comparison, (places != NOWHERE) | shuffled)] = NOWHERE

    origins = comparison.origin_at(places)
    origins[places == NOWHERE] = AUTHOR
    if shuffled.any():
        first = comparison.first[comparison.start :][shuffled]
        origins[shuffled] = comparison.origin_at(np.where(first < comparison.start, first, 0))
    doubted = garbled or tampered(comparison, places)
    phrases = matched & (places == NOWHERE)
    return Attribution(origins, places, phrases, garbled, doubted, newness.supports, lcs, nearest)


def _common_phrases(comparison: Comparison, places: Indices, shuffled: Mask) -> Mask:
    """Short matches in the middle of the author's own writing.

    Matches that follow each other in the source too are one phrase, whatever was changed between.
    """
    matched = ((places != NOWHERE) | shuffled).nonzero()[0]
    if not len(matched):
        return np.zeros(len(places), np.bool_)
    steps, their_steps = np.diff(matched), np.diff(places.take(matched))
    apart = (steps > 1) & ((steps > CHAIN_STEP) | (abs(steps - their_steps) > CHAIN_STEP))
    firsts = np.append(0, apart.nonzero()[0] + 1)
    starts, ends = matched.take(firsts), matched.take(np.append(firsts[1:], 0) - 1) + 1
    bounds = comparison.bounds[comparison.start :]
    letters = np.add.reduceat(bounds.take(matched + 1) - bounds.take(matched), firsts)
    gaps = np.append(starts, len(places)) - np.append(0, ends)
    common = (letters <= _PHRASE_LETTERS) & (
        gaps[:-1] + gaps[1:] > _SURROUNDING * (ends - starts) + 2
    )
    return cover(starts[common], ends[common], len(places))


def _strays(comparison: Comparison, matched: Mask) -> Mask:
    """A word or two that happen to match, at the edge of the author's own writing."""
    goes_on = np.zeros(len(matched) + 1, np.bool_)
    goes_on[1:-1] = matched[:-1] & matched[1:] & ~comparison.opens_sentence[comparison.start + 1 :]
    starts, ends = (matched & ~goes_on[:-1]).nonzero()[0], (matched & ~goes_on[1:]).nonzero()[0] + 1
    bounds = comparison.bounds[comparison.start :]
    gaps = np.append(starts, len(matched)) - np.append(0, ends)
    stray = (bounds.take(ends) - bounds.take(starts) <= _STRAY_LETTERS) & (
        np.maximum(gaps[:-1], gaps[1:]) >= _STRAY_BESIDE
    )
    return cover(starts[stray], ends[stray], len(matched))
