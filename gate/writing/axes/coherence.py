"""Do the sentences belong together?"""

import numpy as np

from gate.text.words import Indices
from gate.writing.counts import Floats
from gate.writing.model import Reading
from gate.writing.vectors import Matrix, dots, manner_tokens, sum_by, unit
from gate.writing.windows import Windows, among, ratio, repeats, within

# Continuity is the log odds that the sentences are one passage. Its three weights come from a
# logistic regression on novels, against sentences drawn from all of them.
_MANNER_WEIGHT = 26.0
_RECURRENCE_WEIGHT = 4.4
_QUOTE_WEIGHT = 4.5
# A stem in fewer than this share of sentences does not come twice in a window by chance.
_TELLING_SHARE = 0.015
_NEARBY_SENTENCES = 6


def measure(reading: Reading) -> dict[str, Floats]:
    windows = reading.windows
    owners, count = windows.sentence_windows, len(windows)
    several = np.where(np.bincount(owners) > 1, 1, np.nan)
    distinct = reading.is_content & ~repeats(within(windows.window_of, windows.words.ids))
    subjects = reading.model.subjects
    word_vectors = subjects.matrix.take(subjects.listed.rows(windows.words.ids[distinct]), axis=0)
    sentences = unit(reading.sentence_subjects)

    once = np.flatnonzero(~repeats(within(windows.sentence_of, reading.stems)))
    window_of, idf = windows.window_of.take(once), reading.idf.take(once)
    again = repeats(within(window_of, reading.stems.take(once)))
    mass = idf * reading.is_content.take(once)
    surprise = np.bincount(window_of, again * np.log1p(_TELLING_SHARE * np.exp(idf)))
    manners = unit(reading.model.manners.sums(*manner_tokens(windows), len(owners)))
    continuity = (
        _MANNER_WEIGHT * _nearby_cosine(windows, manners, _NEARBY_SENTENCES)
        + _RECURRENCE_WEIGHT * surprise / np.sqrt(np.bincount(windows.window_of))
        - _QUOTE_WEIGHT * _quotes_out_of_turn(windows)
    )
    return {
        "word_cosine": _pairwise_cosine(windows.window_of[distinct], word_vectors, count),
        "sentence_cosine": _pairwise_cosine(owners, sentences, count),
        "adjacent_cosine": _nearby_cosine(windows, sentences, 1),
        "shared_words": several
        * ratio(np.bincount(window_of, again * mass), np.bincount(window_of, mass)),
        "halves_divergence": _halves_divergence(windows),
        "continuity": continuity,
    }


def _pairwise_cosine(groups: Indices, vectors: Matrix, count: int) -> Floats:
    """The mean over all pairs in each group, from the length of their sum."""
    sums, sizes = sum_by(groups, vectors, count), np.bincount(groups, minlength=count)
    return ratio(
        dots(sums, sums) - np.bincount(groups, dots(vectors, vectors), count), sizes * (sizes - 1)
    )


def _nearby_cosine(windows: Windows, sentences: Matrix, reach: int) -> Floats:
    """The mean over sentences at most `reach` apart, in which the nearer count for more."""
    owners = windows.sentence_windows
    totals, weights = np.zeros((2, len(windows)))
    for step in range(1, reach + 1):
        weight = (owners[step:] == owners[:-step]) / np.sqrt(step)
        cosines = dots(sentences[step:], sentences[:-step])
        totals += np.bincount(owners[step:], weight * cosines, len(windows))
        weights += np.bincount(owners[step:], weight, len(windows))
    return ratio(totals, weights)


def _quotes_out_of_turn(windows: Windows) -> Indices:
    """How often, up to twice, a quotation opens or closes twice running."""
    codes = windows.codes
    marks = np.flatnonzero(among(codes, '"“”'))
    opening = among(codes.take(marks - 1), " \n(—-") & ~among(codes.take(marks + 1), " \n")
    owners = np.append(windows.sentence_windows, -1).take(windows.sentence_at(marks))
    twice = (owners[1:] == owners[:-1]) & (opening[1:] == opening[:-1])
    return np.minimum(windows.count(marks[1:][twice]), 2)


def _halves_divergence(windows: Windows) -> Floats:
    """The Jensen-Shannon divergence, in bits, of the words in each window's two halves."""
    owners, sizes = windows.window_of, np.bincount(windows.window_of)
    early = np.arange(len(owners)) < (sizes.cumsum() - sizes // 2).take(owners)
    kinds = np.unique(within(owners, windows.words.ids), return_inverse=True)[1]
    shares = 1 / np.where(early, (sizes - sizes // 2).take(owners), (sizes // 2).take(owners))
    own = np.bincount(2 * kinds + early, shares).take(2 * kinds + early)
    both = np.bincount(kinds, shares).take(kinds)
    return np.bincount(owners, shares * np.log2(2 * own / both)) / 2
