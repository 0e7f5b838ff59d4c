"""Loops: a word, a phrase or a sentence said again and again. It needs no language data."""

import numpy as np

from gate.text.runs import Ids, Indices
from gate.text.words import Words, mix, ngrams
from gate.writing.counts import Floats
from gate.writing.vocabulary import beginnings

# Words are compared by their first letters, so that a counter or a typo at the end changes nothing.
_LETTERS = 4
_PHRASE_WORDS = 3
# Twice is a refrain.
_LOOP_TIMES = 3
# Less than a word outside one counts against, since real passages repeat a name or a list's form.
_IN_LOOP = 0.6
# A word's evidence, by the fewest words within which it comes four times.
_BURST_TIMES = 4
_BURST_SPANS, _BURSTS = (10, 14, 50, 70), (1.8, 0.4, 0.1, -0.9)
_PLACE_BITS = np.uint64(24)


def repetition(words: Words, at: Indices) -> Floats:
    ids = beginnings(words, _LETTERS, at)
    evidence = np.interp(_spans(ids, _BURST_TIMES), _BURST_SPANS, _BURSTS)
    looped = np.flatnonzero(_spans(ngrams(ids, _PHRASE_WORDS), _LOOP_TIMES) < np.inf)
    looped = looped[:, None] + np.arange(_PHRASE_WORDS)
    evidence[looped] = np.maximum(evidence[looped], _IN_LOOP)
    return evidence


def _spans(ids: Ids, times: int) -> Floats:
    """For each id, the shortest stretch that holds it and has it so many times in all."""
    # With its place in the low bits, one plain sort lines up each id's places.
    keys = np.sort(
        mix(ids, ids) >> _PLACE_BITS << _PLACE_BITS | np.arange(len(ids), dtype=np.uint64)
    )
    apart = keys[times - 1 :] - keys[: max(len(keys) - times + 1, 0)]
    groups = np.where(apart >> _PLACE_BITS == 0, apart, np.inf)
    shortest = np.full(len(ids), np.inf)
    for member in range(times):
        part = shortest[member : member + len(groups)]
        np.minimum(part, groups, out=part)
    spans = np.empty(len(ids))
    spans[(keys & ~(~np.uint64(0) << _PLACE_BITS)).astype(np.intp)] = shortest
    return spans
