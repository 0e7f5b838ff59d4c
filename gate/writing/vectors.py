"""Count-based vectors: of a word's subject, and of the manner of a sentence that uses it."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gate.text.runs import Ids, Indices
from gate.writing.counts import Counts
from gate.writing.windows import Windows, among, repeats, within

Matrix: TypeAlias = NDArray[np.float32]

_MARKS = "\",;:!?—-_('"


@dataclass(frozen=True)
class Vectors:
    """A vector for each row of `listed`. The last, for everything else, is zero."""

    listed: Counts
    matrix: Matrix

    def sums(self, ids: Ids, groups: Indices, count: int, weights: Matrix | None = None) -> Matrix:
        """The sum of the vectors in each of `count` groups. `groups` ascends."""
        vectors = self.matrix.take(self.listed.rows(ids), axis=0)
        if weights is not None:
            vectors *= weights[:, None]
        return sum_by(groups, vectors, count)


def sum_by(groups: Indices, vectors: Matrix, count: int) -> Matrix:
    """The sum of the rows in each of `count` groups. `groups` ascends."""
    sums = np.zeros((count, vectors.shape[1]), np.float32)
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    sums[groups.take(starts)] = np.add.reduceat(vectors, starts)
    return sums


def unit(vectors: Matrix) -> Matrix:
    """Each row at length 1, or else 0."""
    lengths = np.sqrt(dots(vectors, vectors))[:, None]
    return np.divide(vectors, lengths, out=np.zeros_like(vectors), where=lengths > 0)


def dots(first: Matrix, second: Matrix) -> Matrix:
    """The dot product of each row with its fellow."""
    products: Matrix = np.einsum("ij,ij->i", first, second)
    return products


def manner_tokens(windows: Windows) -> tuple[Ids, Indices]:
    """The distinct words and punctuation marks of each sentence, and whose each one is."""
    codes = np.where(among(windows.codes, "“”"), ord('"'), windows.codes)
    codes[among(codes, "‘’")] = ord("'")
    marks = np.flatnonzero(among(codes, _MARKS))
    owners = windows.sentence_at(marks)
    tokens = np.append(windows.words.ids, codes.take(marks[owners >= 0]).astype(np.uint64))
    sentences = np.append(windows.sentence_of, owners[owners >= 0])
    kept = np.flatnonzero(~repeats(within(sentences, tokens)))
    kept = kept.take(sentences.take(kept).argsort(kind="stable"))
    return tokens.take(kept), sentences.take(kept)
