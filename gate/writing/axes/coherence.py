"""Do the sentences belong together?"""

import numpy as np

from gate.text.runs import Indices
from gate.writing.counts import Floats
from gate.writing.model import Batch, log_odds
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


def measure(batch: Batch) -> dict[str, Floats]:
    windows = batch.windows
    sentences, found = unit(batch.sentence_subjects), cues(batch)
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
        "continuity": np.where(full, log_odds(batch.model.odds.continuity, found), np.nan),
        "collocation": _collocation(batch),
        "smoothness": _smoothness(batch),
    }


def cues(batch: Batch) -> Floats:
    """A row for each window: shared words, word cosine and other signs that it is one passage."""
    windows = batch.windows
    once = np.flatnonzero(~repeats(within(windows.sentence_of, batch.stems)))
    owners, idf = windows.window_of.take(once), batch.idf.take(once)
    again, mass = (
        repeats(within(owners, batch.stems.take(once))),
        idf * batch.is_content.take(once),
    )
    shared = np.nan_to_num(ratio(np.bincount(owners, again * mass), np.bincount(owners, mass)))
    surprise = np.bincount(owners, again * np.log1p(_TELLING_SHARE * np.exp(idf)))
    manners = batch.model.manners.sums(*manner_tokens(windows), len(windows.firsts))
    sentences = np.bincount(windows.sentence_windows)
    columns = [
        np.where(sentences > 1, shared, np.nan),
        _word_cosine(batch),
        np.sqrt(shared),
        surprise / np.sqrt(np.bincount(windows.window_of)),
        *(
            _nearby_cosine(windows, unit(vectors), _NEARBY_SENTENCES) * np.sqrt(sentences)
            for vectors in (manners, batch.sentence_subjects)
        ),
        _quotes_out_of_turn(windows),
        np.sqrt(sentences),
    ]
    return np.column_stack(columns)


def _word_cosine(batch: Batch) -> Floats:
    windows, subjects = batch.windows, batch.model.subjects
    distinct = batch.is_content & ~repeats(within(windows.window_of, windows.words.ids))
    vectors = subjects.matrix.take(subjects.listed.rows(windows.words.ids[distinct]), axis=0)
    return _pairwise_cosine(windows.window_of[distinct], vectors, len(windows))


def _collocation(batch: Batch) -> Floats:
    """How well the content words suit their neighbours, beyond being of a class that would."""
    windows, content = batch.windows, batch.is_content
    involved = content | (np.roll(content, 1) & ~windows.opens)
    gains = (batch.word_gains - batch.class_gains / 2)[: len(content)] + batch.affinities
    return windows.mean(gains[involved], windows.window_of[involved])


def _smoothness(batch: Batch) -> Floats:
    """How free the text is of words that clash. Set phrases make up for little of that."""
    gains = batch.word_gains[: len(batch.affinities)] + batch.affinities
    return batch.windows.mean(np.minimum(gains, _MOST_GAIN))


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
