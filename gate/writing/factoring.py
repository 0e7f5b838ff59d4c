"""Learning a pack's vectors, by factoring sparse counts. Only training needs SciPy."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, eigsh, svds

from gate.text.runs import Ids, Indices
from gate.writing.counts import Counts, Floats
from gate.writing.vectors import Matrix, Vectors, manner_tokens, unit
from gate.writing.vocabulary import Vocabulary
from gate.writing.windows import Windows, repeats, within

_DIMENSIONS = 96
_SUBJECT_WORDS = 30_000
_CONTEXT_WORDS = 4000
# Flattens the contexts' counts, or rare contexts would have the highest mutual information.
_CONTEXT_POWER = 0.75

_MANNER_TOKENS = 8000
# A token in fewer than this share of the documents, such as a name, shows one book and no manner.
# With many short documents, it is enough to be in `_SPREAD_DOCUMENTS` of them.
_SPREAD = 0.2
_SPREAD_DOCUMENTS = 8
# Added to each token's count, so that rare ones are not scaled up into noise.
_MANNER_PRIOR = 300
_NEARBY_SENTENCES = 3
# The order of the leading vectors does not matter, only the space that they span.
_TOLERANCE = 0.01


def learn_subjects(windows: Windows, vocabulary: Vocabulary) -> Vectors:
    """Word vectors from the positive mutual information of content words that share a window."""
    listed = _commonest(vocabulary.lexicon.where(vocabulary.is_content), _SUBJECT_WORDS)
    present = _presence(listed, windows.words.ids, windows.window_of, len(windows))
    together = (present.T @ present[:, listed.commonest[:_CONTEXT_WORDS]]).tocoo()
    contexts = together.sum(axis=0) ** _CONTEXT_POWER
    by_chance = together.sum(axis=1)[together.row] * (contexts / contexts.sum())[together.col]
    together.data = np.maximum(np.log(together.data / by_chance), 0).astype(np.float32)
    together.eliminate_zeros()
    size = min(_DIMENSIONS, min(together.shape) - 1)
    left, strengths, _ = svds(together.tocsr(), size, tol=_TOLERANCE, rng=0)
    vectors = unit((left * np.sqrt(strengths)).astype(np.float32))
    # All the words share one direction, which says only that they are words.
    shared = np.average(vectors, axis=0, weights=listed.values[:-1])
    return _listing(listed, unit(vectors - shared.astype(np.float32)))


def learn_manners(windows: Windows) -> Vectors:
    """The ways in which a sentence is most like those near it: person, tense, speech, register.

    This is a canonical correlation analysis of sentences, as bags of tokens, with their neighbours.
    """
    tokens, sentences = manner_tokens(windows)
    documents = windows.text_of.take(windows.sentence_windows).take(sentences)
    spread = Counts.of(tokens[~repeats(within(documents, tokens))])
    wide = spread.values >= min(_SPREAD * (documents.max() + 1), _SPREAD_DOCUMENTS)
    listed = _commonest(Counts.of(tokens).where(wide), _MANNER_TOKENS)
    present = _presence(listed, tokens, sentences, len(windows.firsts))
    counts, lengths = listed.values[:-1], np.diff(present.indptr)
    shares, scales = counts / counts.sum(), (counts + _MANNER_PRIOR) ** -0.5
    damping = (lengths + 2) ** -0.5
    offsets = [step for step in range(-_NEARBY_SENTENCES, _NEARBY_SENTENCES + 1) if step]
    nearby = sparse.diags_array(
        [1.0] * len(offsets), offsets=offsets, shape=(len(lengths),) * 2
    ).tocsr()

    def shared_with_neighbours(direction: Floats) -> Floats:
        scaled = scales * direction
        around = damping * (nearby @ (damping * (present @ (scaled - shares @ scaled))))
        return np.asarray(scales * (present.T @ around - shares * (lengths @ around)))

    # SciPy's stubs lack this documented way to make an operator.
    operator = LinearOperator((len(listed),) * 2, shared_with_neighbours)  # type: ignore[call-overload]
    start = np.random.default_rng(0).normal(size=len(listed))
    size = min(_DIMENSIONS, len(listed) // 2)
    basis = scales[:, None] * eigsh(operator, size, which="LA", tol=_TOLERANCE, v0=start)[1]
    basis -= shares @ basis
    placed = damping[:, None] * (present @ basis)
    variances, axes = np.linalg.eigh(placed.T @ placed)
    whitening = axes / np.sqrt(np.maximum(variances, 1e-9 * variances.max()))
    placed = placed @ whitening
    correlations, turn = np.linalg.eigh(placed.T @ (nearby @ placed) / len(offsets))
    return _listing(listed, basis @ whitening @ turn * np.maximum(correlations, 0))


def _commonest(counts: Counts, limit: int) -> Counts:
    kept = np.zeros(len(counts) + 1, np.bool_)
    kept[counts.commonest[:limit]] = True
    return counts.where(kept)


def _presence(
    listed: Counts, ids: Ids, groups: Indices, count: int
) -> "sparse.csr_array[np.float32]":
    """A row for each group, with 1 for each listed id that it has."""
    rows = listed.rows(ids)
    kept = (rows < len(listed)) & ~repeats(within(groups, ids))
    ones = np.ones(kept.sum(), np.float32)
    return sparse.csr_array((ones, (groups[kept], rows[kept])), (count, len(listed)))


def _listing(listed: Counts, matrix: Matrix | Floats) -> Vectors:
    return Vectors(listed, np.pad(matrix, ((0, 1), (0, 0))).astype(np.float32))
