"""Do the sentences belong together?"""

import numpy as np

from gate.text.runs import Indices
from gate.writing.counts import Floats
from gate.writing.model import Reading, log_odds
from gate.writing.vectors import Matrix, dots, manner_tokens, sum_by, unit
from gate.writing.windows import (
    PASSAGE_SENTENCES,
    WINDOW_BYTES,
    Windows,
    among,
    ratio,
    repeats,
    within,
)

# A stem in fewer than this share of sentences does not come twice in a window by chance.
_TELLING_SHARE = 0.015
_NEARBY_SENTENCES = 6
_MOST_GAIN = 1.5


def measure(reading: Reading) -> dict[str, Floats]:
    windows = reading.windows
    sentences, found = unit(reading.sentence_subjects), cues(reading)
    # The odds hold only for windows like those that they were fitted on.
    full = (windows.sizes >= WINDOW_BYTES // 2) & (
        np.bincount(windows.sentence_windows) >= PASSAGE_SENTENCES
    )
    return {
        "word_cosine": found[:, 1],
        "sentence_cosine": _pairwise_cosine(windows.sentence_windows, sentences, len(windows)),
        "adjacent_cosine": _nearby_cosine(windows, sentences, 1),
        "shared_words": found[:, 0],
        "halves_divergence": _halves_divergence(windows),
        "continuity": np.where(full, log_odds(reading.model.odds.continuity, found), np.nan),
        "collocation": _collocation(reading),
        "smoothness": _smoothness(reading),
    }


def cues(reading: Reading) -> Floats:
    """A row for each window: shared words, word cosine and other signs that it is one passage."""
    windows = reading.windows
    once = np.flatnonzero(~repeats(within(windows.sentence_of, reading.stems)))
    owners, idf = windows.window_of.take(once), reading.idf.take(once)
    again, mass = (
        repeats(within(owners, reading.stems.take(once))),
        idf * reading.is_content.take(once),
    )
    shared = np.nan_to_num(ratio(np.bincount(owners, again * mass), np.bincount(owners, mass)))
    surprise = np.bincount(owners, again * np.log1p(_TELLING_SHARE * np.exp(idf)))
    manners = reading.model.manners.sums(*manner_tokens(windows), len(windows.firsts))
    sentences = np.bincount(windows.sentence_windows)
    columns = [
        np.where(sentences > 1, shared, np.nan),
        _word_cosine(reading),
        np.sqrt(shared),
        surprise / np.sqrt(np.bincount(windows.window_of)),
        *(
            _nearby_cosine(windows, unit(vectors), _NEARBY_SENTENCES) * np.sqrt(sentences)
            for vectors in (manners, reading.sentence_subjects)
        ),
        _quotes_out_of_turn(windows),
        np.sqrt(sentences),
    ]
    return np.column_stack(columns)


def _word_cosine(reading: Reading) -> Floats:
    windows, subjects = reading.windows, reading.model.subjects
    distinct = reading.is_content & ~repeats(within(windows.window_of, windows.words.ids))
    vectors = subjects.matrix.take(subjects.listed.rows(windows.words.ids[distinct]), axis=0)
    return _pairwise_cosine(windows.window_of[distinct], vectors, len(windows))


def _collocation(reading: Reading) -> Floats:
    """How well the content words suit their neighbours, beyond being of a class that would."""
    windows, content = reading.windows, reading.is_content
    involved = content | (np.roll(content, 1) & ~windows.opens)
    gains = (reading.word_gains - reading.class_gains / 2)[: len(content)] + reading.affinities
    return windows.mean(gains[involved], windows.window_of[involved])


def _smoothness(reading: Reading) -> Floats:
    """How free the text is of words that clash. Set phrases make up for little of that."""
    gains = reading.word_gains[: len(reading.affinities)] + reading.affinities
    return reading.windows.mean(np.minimum(gains, _MOST_GAIN))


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
