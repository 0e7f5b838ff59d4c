"""Ways to find where a word was taken from: kept in order, copied from anywhere, or disguised.

Each gives, for every word of the text, its place among the sources, or `NOWHERE`.
"""

from itertools import pairwise

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from gate.attribution.comparison import Comparison
from gate.attribution.lcs import align
from gate.text.runs import Indices, Mask, count_in, cover, first_seen, runs_of
from gate.text.words import mix, ngrams, octets

NOWHERE = -1

# Any short text is nearly a subsequence of a long one, so the LCS is believed only where it forms
# a chain: matches this near to each other in both texts, with this many letters to show for it.
CHAIN_STEP = 5
_CHAIN_LETTERS = 12
# What a chain pays, in letters, for each word by which the two texts slip against each other.
_SLIP_LETTERS = 2

# About three words. Letters are compared, not words, so that spaces make no difference.
COPY_LETTERS = 12

# This many sentences in a row, of varied lengths, agree by chance about once in a million.
_TRACED_SENTENCES, _TRACED_WORDS = 5, 40
# No piece of real words is longer, and the cost of comparing two is quadratic.
_PIECE_LETTERS = 255
# Two words that a source has once each are no coincidence this near to each other.
_PAIR_WORDS = 24


def kept(comparison: Comparison) -> tuple[Indices, list[int]]:
    """The words kept in order from any draft, and the length of the LCS with each draft."""
    first, start = comparison.first, comparison.start
    used = np.zeros(len(first), np.bool_)
    used[first[start:]] = True
    numbers = np.where(used, used.cumsum() - 1, -1).take(first)
    lengths = np.diff(comparison.bounds[start:])
    enough = min(_CHAIN_LETTERS, lengths.sum())
    places, sizes = np.full(comparison.size, NOWHERE), list[int]()
    for begin, end in pairwise(comparison.source_starts[: comparison.drafts + 1].tolist()):
        ours, theirs = align(numbers[start:], numbers[begin:end])
        believed = _chain_letters(ours, theirs, lengths.take(ours)) >= enough
        if len(ours) <= max(sizes, default=0):
            believed &= places.take(ours) == NOWHERE
        places[ours[believed]] = theirs[believed] + begin
        sizes.append(len(ours))
    return places, sizes


def _chain_letters(ours: Indices, theirs: Indices, letters: Indices) -> Indices:
    """For each match, the letters that its chain has to show."""
    our_steps, their_steps = ours[1:] - ours[:-1], theirs[1:] - theirs[:-1]
    linked = np.maximum(our_steps, their_steps) <= CHAIN_STEP
    chains = np.zeros(len(ours), np.intp)
    (~linked).cumsum(out=chains[1:])
    worth = letters.copy()
    worth[1:] -= linked * np.minimum(_SLIP_LETTERS * abs(our_steps - their_steps), letters[1:] + 1)
    return np.bincount(chains, worth).take(chains)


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


def paired(comparison: Comparison, places: Indices, originals: Indices) -> Indices:
    """The words still without a place that stand as far from another as they do in a source.

    Only a word that the sources have once can tell, with or without a typo.
    """
    found = np.full(comparison.size, NOWHERE)
    start, words = comparison.start, (places == NOWHERE).nonzero()[0]
    first = comparison.first.take(words + start)
    guesses = np.where(first < start, first, originals.take(first))
    once = comparison.counts.take(guesses) == 1
    words, guesses = words[once], guesses[once]
    shifts = guesses - words
    pairs = ((shifts[1:] == shifts[:-1]) & (words[1:] - words[:-1] <= _PAIR_WORDS)).nonzero()[0]
    both = np.concatenate([pairs, pairs + 1])
    found[words.take(both)] = guesses.take(both)
    return found


def continued(comparison: Comparison, places: Indices) -> Indices:
    """The words still without a place that stand just where a near neighbour's place says."""
    found = np.full(comparison.size, NOWHERE)
    placed, words = (places != NOWHERE).nonzero()[0], (places == NOWHERE).nonzero()[0]
    if not len(placed):
        return found
    after = placed.searchsorted(words)
    for guides in (placed.take(after - 1, mode="clip"), placed.take(after, mode="clip")):
        guesses = (places.take(guides) + words - guides).clip(0, comparison.start + words - 1)
        same = comparison.first.take(guesses) == comparison.first.take(words + comparison.start)
        same &= (abs(words - guides) <= CHAIN_STEP) & (guesses < words + comparison.start)
        found[words[same]] = guesses[same]
    return found


def traced(comparison: Comparison, places: Indices) -> Indices:
    """The words of mostly new sentences that run exactly as long, one by one, as a source's.

    However each word was changed, by a cipher or a thesaurus, the text was traced word for word.
    """
    found, start = np.full(comparison.size, NOWHERE), comparison.start
    if np.count_nonzero(places == NOWHERE) < _TRACED_WORDS:
        return found
    edges = np.append(comparison.opens_sentence.nonzero()[0], len(comparison.first))
    lengths = np.diff(edges)
    if len(lengths) < 2 * _TRACED_SENTENCES:
        return found
    theirs = edges.take(first_seen(ngrams(lengths.astype(np.uint64), _TRACED_SENTENCES)))
    # A sentence that was kept is as long as ever, and is no evidence.
    own = np.maximum(edges - start, 0)
    rewritten = 2 * count_in(places == NOWHERE, own[:-1], own[1:]) > lengths
    ours = ((edges[: len(theirs)] >= start) & (theirs < start)).nonzero()[0]
    ours = ours[count_in(rewritten, ours, ours + _TRACED_SENTENCES) >= _TRACED_SENTENCES - 1]
    if not len(ours):
        return found
    begin, end = own.take(ours), own.take(ours + _TRACED_SENTENCES)
    sizes = np.sort(lengths.take(ours[:, None] + np.arange(_TRACED_SENTENCES)))
    varied = np.count_nonzero(np.diff(sizes), axis=1) >= _TRACED_SENTENCES - 2
    believed = varied & (count_in(places == NOWHERE, begin, end) >= _TRACED_WORDS)
    shifts = theirs.take(ours)[believed] - begin[believed]
    words = (cover(begin[believed], end[believed], len(found)) & (places == NOWHERE)).nonzero()[0]
    found[words] = words + shifts.take(begin[believed].searchsorted(words, "right") - 1)
    return found.clip(max=start - 1)


def disguised(comparison: Comparison, places: Indices, size: int, likeness: float) -> Indices:
    """The words still without a place whose letters mostly stand where their neighbours point.

    They are judged `size` at a time, and `likeness` is the share of letters that must be found.
    """
    start, bounds, letters = comparison.start, comparison.bounds, comparison.letters
    found = np.full(comparison.size, NOWHERE)
    starts, ends = _pieces(places == NOWHERE, size)
    if not len(starts) or not start:
        return found
    # Eight letters in common are too few to be a copy, but enough to say where to look.
    hints = np.where(places == NOWHERE, first_seen(comparison.openings)[start:], places)
    hinted = (hints < start).nonzero()[0]
    if not len(hinted):
        return found
    after = hinted.searchsorted((starts + ends) // 2)
    # Each piece asks the hints on either side of it and, as those amid a long run may mislead, a
    # typical hint too.
    typical = (hints.take(hinted) - hinted).argpartition(len(hinted) // 2)[len(hinted) // 2]
    each, long = np.arange(len(starts)), (ends - starts > size // 2).nonzero()[0]
    pieces = np.concatenate([each, each, long])
    guides = hinted.take(
        np.concatenate([after - 1, after, np.full_like(long, typical)]), mode="clip"
    )

    # Typos keep the count of words from the guide, and split or joined words the count of letters.
    firsts = starts.take(pieces) + start
    by_words = (hints.take(guides) + firsts - guides - start).clip(0, start - 1)
    shift = bounds.take(hints.take(guides)) - bounds.take(guides + start)
    by_letters = bounds.searchsorted(bounds.take(firsts) + shift - 1).clip(0, start - 1)
    guesses = np.sort(np.concatenate([pieces * start + by_words, pieces * start + by_letters]))
    pieces, guesses = np.divmod(guesses[np.diff(guesses, prepend=-1) > 0], start)

    starts, ends = starts.take(pieces), ends.take(pieces)
    begin, end = bounds.take(starts + start), bounds.take(ends + start)
    slack = size // 2
    their_begin = (bounds.take(guesses) - slack).clip(0)
    their_end = (their_begin + end - begin + 2 * slack).clip(max=bounds[start])
    ours, theirs = _rows(letters, begin, end), _rows(letters, their_begin, their_end)
    shares = cpdist(ours, theirs, scorer=LCSseq.similarity) / (end - begin)
    if not len(alike := (shares >= likeness).nonzero()[0]):
        return found
    alike = alike.take(shares.take(alike).argsort(kind="stable"))  # The best is written last.
    steps = np.minimum(np.arange(size), (ends - starts - 1)[alike, None])
    found[starts[alike, None] + steps] = (guesses[alike, None] + steps).clip(max=start - 1)
    return found


def _pieces(mask: Mask, size: int) -> tuple[Indices, Indices]:
    """Each run of true values, cut into even pieces of at most `size`."""
    starts, ends = runs_of(mask)
    counts = -((starts - ends) // size)
    numbers = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    starts, sizes, counts = (
        starts.repeat(counts),
        (ends - starts).repeat(counts),
        counts.repeat(counts),
    )
    return starts + sizes * numbers // counts, starts + sizes * (numbers + 1) // counts


def _rows(letters: bytes, starts: Indices, ends: Indices) -> list[bytes]:
    """Many slices at once. NumPy ends each where its zeros begin."""
    width = min(int((ends - starts).max()), _PIECE_LETTERS)
    slices = np.ndarray(len(letters) + 1, f"S{width}", letters + bytes(width), strides=(1,))[starts]
    rows = slices.view(np.uint8).reshape(len(starts), width)
    rows *= (
        np.arange(width, dtype=np.uint8)
        < np.minimum(ends - starts, width).astype(np.uint8)[:, None]
    )
    return list(slices.tolist())
