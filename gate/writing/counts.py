"""Counts of words and of pairs of words, looked up by id for many words at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gate.text.runs import Ids, Indices, Mask
from gate.text.words import mix

Floats: TypeAlias = NDArray[np.float64]

# Added to a pair's count and to what chance would give it, so that a pair too rare to have been
# met says nothing either way.
_PAIR_PRIOR = 0.3
# A binary search of a longer table waits for memory at most of its steps.
_SEARCHED_ROWS = 4096
# So many rows on from where its part starts, nearly every id has been found or passed.
_STEPS = 2


@dataclass(frozen=True)
class Counts:
    """A number for each id. The last row stands for every id that is not listed, and holds 0."""

    ids: Ids
    values: Floats

    @classmethod
    def of(cls, ids: Ids, weights: ArrayLike | None = None) -> Self:
        """How often each id occurs, or the sum of its weights."""
        distinct, rows = np.unique(ids, return_inverse=True)
        return cls.listing(distinct, np.bincount(rows, weights, len(distinct)))

    @classmethod
    def listing(cls, sorted_ids: Ids, values: ArrayLike) -> Self:
        """From distinct ids in ascending order."""
        return cls(np.append(sorted_ids, ~np.uint64(0)), np.append(values, 0.0))

    def __len__(self) -> int:
        return len(self.ids) - 1

    def __getitem__(self, ids: Ids) -> Floats:
        return self.values.take(self.rows(ids))

    def rows(self, ids: Ids) -> Indices:
        """Where each id is listed."""
        if len(self) <= _SEARCHED_ROWS:
            rows = self.ids.searchsorted(ids)
        else:
            rows = self._guide.take(self._parts(ids)).astype(np.intp)
            for _ in range(_STEPS):
                rows += self.ids.take(rows) < ids
            further = (self.ids.take(rows) < ids).nonzero()[0]
            rows[further] = self.ids.searchsorted(ids.take(further))
        rows[self.ids.take(rows) != ids] = len(self)
        return rows

    def where(self, kept: Mask) -> Self:
        """Only these rows."""
        return self.listing(self.ids[:-1][kept[:-1]], self.values[:-1][kept[:-1]])

    @cached_property
    def total(self) -> float:
        return float(self.values.sum())

    @cached_property
    def commonest(self) -> Indices:
        """The listed rows, by falling value."""
        return np.argsort(-self.values[:-1], kind="stable")

    @cached_property
    def _guide(self) -> NDArray[np.int32]:
        """The first row in or after each part. Ids are hashes, so a part has few rows, or none."""
        # The last id is in the last part.
        sizes = np.bincount(self._parts(self.ids))
        return np.asarray(sizes.cumsum() - sizes, np.int32)

    def _parts(self, ids: Ids) -> Indices:
        """Where each id falls, if the range of ids is cut into more parts than there are rows."""
        return (ids >> np.uint64(64 - len(self).bit_length())).view(np.intp)


@dataclass(frozen=True)
class Pairs:
    """Which words follow which in a corpus, in units of the smallest count that it can show."""

    pairs: Counts
    firsts: Counts
    seconds: Counts

    @classmethod
    def of(cls, firsts: Ids, seconds: Ids, weights: ArrayLike | None = None) -> Self:
        """Count the pairs `(firsts[i], seconds[i])`."""
        return cls(*(Counts.of(ids, weights) for ids in (mix(firsts, seconds), firsts, seconds)))

    def affinity(self, firsts: Ids, seconds: Ids, unseen: float = 0.0) -> Floats:
        """The log of how much more often than by chance each second word follows its first.

        It is at most `unseen` for two words that were each seen, but never together.
        """
        by_chance = self.firsts[firsts] * self.seconds[seconds] / max(self.pairs.total, 1)
        counts = self.pairs[mix(firsts, seconds)]
        affinities = np.log((counts + _PAIR_PRIOR) / (by_chance + _PAIR_PRIOR))
        return np.minimum(affinities, unseen, out=affinities, where=(counts == 0) & (by_chance > 0))


def found_in(sorted_ids: Ids, ids: Ids) -> Mask:
    """`np.isin` for a sorted table, which is several times quicker."""
    if not len(sorted_ids):
        return np.zeros(len(ids), np.bool_)
    found: Mask = sorted_ids.take(sorted_ids.searchsorted(ids), mode="clip") == ids
    return found
