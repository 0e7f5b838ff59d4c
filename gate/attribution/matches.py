"""Three ways to find where a word was taken from: kept in order, copied anywhere, or disguised.

Each gives, for every word of the text, its place among the sources, or `NOWHERE`.
"""

from itertools import pairwise

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from gate.attribution.comparison import Comparison
from gate.attribution.lcs import align
from gate.text.runs import first_seen, runs_of
from gate.text.words import Indices, Mask, mix, octets

NOWHERE = -1

# Any short text is nearly a subsequence of a long one, so the LCS is believed only where it forms
# a chain: matches this near to each other in both texts, with this many letters to show for it.
_CHAIN_STEP = 5
_CHAIN_LETTERS = 12
# What a chain pays, in letters, for each word by which the two texts slip against each other.
_SLIP_LETTERS = 2

# About three words. Letters are compared, not words, so that spaces make no difference.
COPY_LETTERS = 12

# Unrelated pieces of one language share under half of their letters, and a piece with a typo in
# every word shares over three quarters.
_PIECE_WORDS = 4
_PIECE_SLACK = 2
_PIECE_LIKENESS = 0.72
# How far, in words, a known place still says where its neighbours came from.
_REACH = 24


def kept(comparison: Comparison) -> tuple[Indices, int]:
    """The words kept in order from any draft, and the length of the LCS with the nearest draft."""
    first, start = comparison.first, comparison.start
    used = np.zeros(len(first), np.bool_)
    used[first[start:]] = True
    numbers = np.where(used, used.cumsum() - 1, -1).take(first)
    lengths = np.diff(comparison.bounds[start:])
    places, longest = np.full(comparison.size, NOWHERE), 0
    for begin, end in pairwise(comparison.source_starts[: comparison.drafts + 1].tolist()):
        ours, theirs = align(numbers[start:], numbers[begin:end])
        believed = _chained(ours, theirs, lengths.take(ours))
        if len(ours) <= longest:
            believed &= places.take(ours) == NOWHERE
        places[ours[believed]] = theirs[believed] + begin
        longest = max(longest, len(ours))
    return places, longest


def _chained(ours: Indices, theirs: Indices, letters: Indices) -> Mask:
    our_steps, their_steps = ours[1:] - ours[:-1], theirs[1:] - theirs[:-1]
    linked = np.maximum(our_steps, their_steps) <= _CHAIN_STEP
    chains = np.zeros(len(ours), np.intp)
    (~linked).cumsum(out=chains[1:])
    worth = letters.copy()
    worth[1:] -= linked * np.minimum(_SLIP_LETTERS * abs(our_steps - their_steps), letters[1:] + 1)
    return (np.bincount(chains, worth) >= _CHAIN_LETTERS).take(chains)


def copied(comparison: Comparison) -> Indices:
    """The words inside a run of letters that stands in a source, or earlier in the text."""
    start, bounds = comparison.start, comparison.bounds
    ends = np.minimum(bounds[:-1] + COPY_LETTERS - 8, len(comparison.letters) - 1)
    seen = first_seen(mix(comparison.openings, octets(comparison.letters)[ends]))[start:]
    positions = np.arange(comparison.size)
    # The nearest run that starts at or before each word, which must hold the whole word.
    run = np.maximum.accumulate(np.where(seen < positions + start, positions, NOWHERE))
    inside = (run == positions) | (bounds[start + 1 :] - bounds.take(run + start) <= COPY_LETTERS)
    places = seen.take(run)
    last = np.where(places < start, start, len(comparison.first)) - 1
    return np.where((run >= 0) & inside, np.minimum(places + positions - run, last), NOWHERE)


def disguised(comparison: Comparison, places: Indices) -> Indices:
    """The words still without a place whose letters mostly stand where their neighbours point."""
    start, bounds, letters = comparison.start, comparison.bounds, comparison.letters
    found = np.full(comparison.size, NOWHERE)
    starts, ends = _pieces(places == NOWHERE)
    if not len(starts) or not start:
        return found
    # Eight letters in common are too few to be a copy, but enough to say where to look.
    hints = np.where(places == NOWHERE, first_seen(comparison.openings)[start:], places)
    hinted = (hints < start).nonzero()[0]
    if not len(hinted):
        return found
    after = hinted.searchsorted((starts + ends) // 2)
    pieces = np.tile(np.arange(len(starts)), 2)
    guides = hinted.take(np.concatenate([after - 1, after]), mode="clip")
    near = abs(guides - starts.take(pieces)) <= _REACH
    pieces, guides = pieces[near], guides[near]

    begin, end = bounds.take(starts.take(pieces) + start), bounds.take(ends.take(pieces) + start)
    shift = bounds.take(hints.take(guides)) - bounds.take(guides + start)
    their_begin = (begin + shift - _PIECE_SLACK).clip(0, bounds[start] - 1)
    their_end = (end + shift + _PIECE_SLACK).clip(0, bounds[start])
    shared = cpdist(
        _slices(letters, begin, end),
        _slices(letters, their_begin, their_end),
        scorer=LCSseq.similarity,
    )
    alike = (shared >= _PIECE_LIKENESS * (end - begin)).nonzero()[0]
    pieces = pieces.take(alike)
    place = bounds.searchsorted(their_begin.take(alike)).clip(max=start - 1)
    for step in range(_PIECE_WORDS):
        words = np.minimum(starts.take(pieces) + step, ends.take(pieces) - 1)
        found[words] = np.minimum(place + words - starts.take(pieces), start - 1)
    return found


def _pieces(mask: Mask) -> tuple[Indices, Indices]:
    """Each run of true values, cut into even pieces of at most `_PIECE_WORDS`."""
    starts, ends = runs_of(mask)
    counts = -((starts - ends) // _PIECE_WORDS)
    numbers = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    starts, sizes, counts = (
        starts.repeat(counts),
        (ends - starts).repeat(counts),
        counts.repeat(counts),
    )
    return starts + sizes * numbers // counts, starts + sizes * (numbers + 1) // counts


def _slices(letters: bytes, starts: Indices, ends: Indices) -> list[bytes]:
    # No word is this long, and the cost of comparing two pieces is quadratic.
    ends = np.minimum(ends, starts + 256)
    return [letters[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
