"""Krippendorff's alpha, with a bootstrap interval over items.

Alpha depends only on how many times each item got each label. A replicate is then a weight for each
item, and a thousand replicates are one matrix product.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gate.errors import InputError
from gate.stability.levels import Level

# SciPy is imported where it is used: it would add a third of a second to every server's start.
if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.float64]

COVERAGE = 0.95
DEFAULT_REPLICATES = 1000
MAX_REPLICATES = 100_000
# The skew of alpha is estimated by leaving out one item at a time, or one of this many groups.
JACKKNIFE_GROUPS = 100
# Replicates are worked in batches of about this many numbers, which bounds the memory.
BATCH_CELLS = 2_000_000


@dataclass(frozen=True, slots=True)
class Estimate:
    """Alpha and its interval."""

    alpha: float
    ci_lower: float
    ci_upper: float
    items: int
    """Those with two answers or more. The others say nothing about agreement."""
    unanimous: bool
    """Every answer was the same label. The formula gives 0/0, and the result is defined as 1."""

    def __str__(self) -> str:
        return f"alpha {self.alpha:.3f} (95% interval {self.ci_lower:.3f} to {self.ci_upper:.3f})"


def alpha(ratings: Floats, level: Level = Level.NOMINAL) -> float:
    """Alpha of a table with a row for each item and a column for each run. NaN is no answer."""
    tally = _Tally.of(ratings, level)
    if tally is None:
        raise InputError("No item has two answers, so there is nothing to compare.")
    return tally.point()


def estimate(
    ratings: Floats,
    level: Level = Level.NOMINAL,
    replicates: int = DEFAULT_REPLICATES,
    seed: int = 0,
) -> Estimate | None:
    """Alpha with its 95% interval, or None if no item has two answers."""
    return cumulative(ratings, [ratings.shape[1]], level, replicates, seed)[0]


def cumulative(
    ratings: Floats,
    runs: Sequence[int],
    level: Level = Level.NOMINAL,
    replicates: int = DEFAULT_REPLICATES,
    seed: int = 0,
) -> list[Estimate | None]:
    """An estimate from the first so many columns, for each number in `runs`."""
    if not 1 <= replicates <= MAX_REPLICATES or seed < 0:
        raise InputError(
            f"Replicates must be from 1 to {MAX_REPLICATES:,}, and the seed 0 or more."
        )
    ratings = ratings[np.isfinite(ratings).sum(axis=1) > 1]
    tallies = [_Tally.of(ratings[:, :count], level) for count in runs]
    found = [tally for tally in tallies if tally]
    if not found:
        return [None] * len(runs)
    batch = max(1, BATCH_CELLS // max(size for tally in found for size in tally.counts.shape))

    def replicate(weightings: Iterator[Floats]) -> Floats:
        return np.hstack([[tally.alphas(weights) for tally in found] for weights in weightings])

    drawn = iter(replicate(_resampled(len(ratings), replicates, batch, seed)))
    left_out = iter(replicate(_left_out(len(ratings), batch)))
    return [_estimate(t, next(drawn), next(left_out)) if t else None for t in tallies]


@dataclass(frozen=True, slots=True)
class _Tally:
    """How many times each item got each label."""

    counts: "csr_array[np.float64, tuple[int, int]]"
    labels: Floats
    answers: Floats
    """For each item, or 0 if it has only one."""
    level: Level

    @classmethod
    def of(cls, ratings: Floats, level: Level) -> "_Tally | None":
        from scipy.sparse import csr_array

        given = np.isfinite(ratings)
        given &= given.sum(axis=1, keepdims=True) > 1
        labels, columns = np.unique(ratings[given], return_inverse=True)
        if not len(labels):
            return None
        cells = np.ones(len(columns)), (np.nonzero(given)[0], columns)
        counts = csr_array(cells, shape=(len(ratings), len(labels)))
        return cls(counts, labels, given.sum(axis=1).astype(np.float64), Level(level))

    def point(self) -> float:
        return float(self.alphas(np.ones((len(self.answers), 1)))[0])

    def alphas(self, weights: Floats) -> Floats:
        """Alpha under each column of weights, which has a weight for each item."""
        totals = np.asarray(self.counts.T @ weights)
        total, answers = totals.sum(axis=0), self.answers[:, None]
        # Each is the sum of the distances between pairs of answers: within an item, and overall.
        if self.level is Level.NOMINAL:
            within = answers**2 - self.counts.power(2) @ np.ones((len(self.labels), 1))
            overall = total**2 - (totals**2).sum(axis=0)
        else:
            places = self._places(totals)
            within = answers * (self.counts @ places**2) - (self.counts @ places) ** 2
            overall = total * (totals * places**2).sum(axis=0) - (totals * places).sum(axis=0) ** 2
        per_answer = np.broadcast_to(within / np.maximum(answers - 1, 1), weights.shape)
        observed = np.einsum("ir,ir->r", weights, per_answer)
        varied = np.count_nonzero(totals, axis=0) > 1
        ratio = np.divide((total - 1) * observed, overall, out=np.zeros_like(total), where=varied)
        return np.where(total > 0, np.minimum(1 - ratio, 1), np.nan)

    def _places(self, totals: Floats) -> Floats:
        """Where each label stands on a line: at its value, or if ordinal at its mid-rank."""
        if self.level is Level.ORDINAL:
            return np.asarray(totals.cumsum(axis=0) - totals / 2)
        # Centred and scaled, so that squaring loses no precision.
        centred = self.labels - np.median(self.labels)
        return np.asarray(centred[:, None] / (np.abs(centred).max() or 1))


def _resampled(items: int, replicates: int, batch: int, seed: int) -> Iterator[Floats]:
    """How many times each item is drawn. Whole items are, as one item's answers go together."""
    generator = np.random.default_rng(seed)
    for done in range(0, replicates, batch):
        size = min(batch, replicates - done)
        cells = generator.integers(items, size=(size, items)) * size + np.arange(size)[:, None]
        yield np.bincount(cells.ravel(), minlength=items * size).reshape(items, size).astype(float)


def _left_out(items: int, batch: int) -> Iterator[Floats]:
    groups = np.arange(min(items, JACKKNIFE_GROUPS))
    for done in range(0, len(groups), batch):
        yield (np.arange(items)[:, None] % len(groups) != groups[done : done + batch]).astype(float)


def _estimate(tally: _Tally, drawn: Floats, left_out: Floats) -> Estimate:
    """A bias-corrected and accelerated interval, widened by Student's t when items are few."""
    from scipy.special import ndtr, ndtri, stdtrit

    point, items = tally.point(), int(np.count_nonzero(tally.answers))
    low = high = point
    drawn, left_out = drawn[~np.isnan(drawn)], left_out[~np.isnan(left_out)]
    if items > 1 and len(drawn):
        below = ((drawn < point).sum() + (drawn <= point).sum() + 1) / (2 * len(drawn) + 2)
        influence = left_out.mean() - left_out
        skew = (influence**3).sum() / (6 * (influence**2).sum() ** 1.5 or 1)
        reach = stdtrit(items - 1, (1 + COVERAGE) / 2) * np.sqrt(items / (items - 1))
        ends = ndtri(below) + np.array([-reach, reach])
        shares = ndtr(ndtri(below) + ends / np.maximum(1 - skew * ends, np.finfo(float).eps))
        low, high = np.quantile(drawn, shares).tolist()
    return Estimate(point, min(low, point), max(high, point), items, len(tally.labels) == 1)
