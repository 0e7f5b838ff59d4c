"""Is the text new, or is it looped or copied?"""

import numpy as np

from gate.text.runs import Ids, Indices
from gate.text.words import mix, ngrams, octets
from gate.writing.counts import Floats, found_in
from gate.writing.model import COPIED_WORDS, Batch
from gate.writing.windows import repeated_share, repeats, within

GRAM_SIZES = (1, 2, 3, 4)
_OCTET = 8


def measure(batch: Batch) -> dict[str, Floats]:
    windows, words = batch.windows, batch.windows.words
    owners, count = windows.window_of, len(windows)
    letter_owners = owners.repeat(np.diff(words.bounds))
    whole = whole_runs(letter_owners, _OCTET)
    values = {
        "repeated_letters": repeated_share(
            letter_owners.take(whole), octets(words.letters)[whole], count
        ),
        "repeated_sentences": _repeated_sentences(batch),
        "copied": windows.mean(covered(batch.model.runs, words.ids, owners, COPIED_WORDS)),
    }
    for size in GRAM_SIZES:
        whole = whole_runs(owners, size)
        grams = ngrams(words.ids, size).take(whole)
        values[f"distinct_{size}grams"] = 1 - repeated_share(owners.take(whole), grams, count)
    return values


def whole_runs(groups: Indices, size: int) -> Indices:
    """Where the runs of `size` entries start that lie inside one group."""
    lasts = groups[size - 1 :]
    return np.flatnonzero(groups[: len(lasts)] == lasts)


def covered(sorted_runs: Ids, ids: Ids, groups: Indices, size: int) -> Floats:
    """1 for each word that is in one of these runs of `size` words, and 0 for the others."""
    starts = whole_runs(groups, size)
    runs = ngrams(ids, size).take(starts)
    found = starts[found_in(sorted_runs, runs)]
    marks = np.zeros(len(ids))
    marks[found[:, None] + np.arange(size)] = 1
    return marks


def _repeated_sentences(batch: Batch) -> Floats:
    """The share of words in a sentence that the text, and not only the window, has twice."""
    windows = batch.windows
    places = np.arange(len(windows.opens)) - windows.firsts.take(windows.sentence_of)
    sentences = np.add.reduceat(mix(windows.words.ids, places.astype(np.uint64)), windows.firsts)
    again = repeats(within(batch.text_of.take(windows.firsts), sentences))
    return windows.mean(again.take(windows.sentence_of))
